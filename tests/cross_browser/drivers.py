"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, behind one small interface.

Each keeps its profile, its log and its downloads in the folder that it is given.
"""

import os
import shutil
import subprocess

from tests.running import free_port


class Firefox:
    """By Mozilla's own client, as Debian has no geckodriver."""

    programs = ("firefox-esr",)

    def __init__(self, folder, size, closing):
        from marionette_driver.marionette import Marionette

        self.folder = folder
        self.client = Marionette(
            app="fxdesktop",
            bin=shutil.which("firefox-esr"),
            port=free_port(),
            headless=True,
            workspace=str(folder),
            gecko_log=str(folder / "browser.log"),
            prefs={
                "browser.download.dir": str(folder),
                "browser.download.folderList": 2,  # which means that folder
                # With no names and no proxy, its background services can reach nothing.
                "network.dns.disabled": True,
                "network.proxy.type": 0,
                "pdfjs.disabled": True,  # or a downloaded PDF opens over the page
                "ui.useOverlayScrollbars": 1,  # which take no room, as on a phone
            },
        )
        closing.callback(self.client.cleanup)
        self.client.start_session()
        self.resize(**size)

    def resize(self, width, height):
        """The window is never under 500 px wide, so the page gets only a part of it."""
        self.client.set_window_rect(width=width, height=height + 200)
        with self.client.using_context("chrome"):
            self.client.execute_script(
                "gBrowser.selectedBrowser.style.cssText = arguments[0]",
                [f"width: {width}px; height: {height}px"],
            )

    def go(self, url):
        self.client.navigate(url)

    def run(self, script, *arguments):
        return self.client.execute_script(script, arguments, sandbox=None)

    def perform(self, actions):
        self.client.actions.perform([actions])

    def screenshot(self):
        return self.client.screenshot(format="binary", full=False)


class WebKit:
    """Safari's engine in GTK's MiniBrowser, which asks for nothing but its pages, by Selenium."""

    programs = ("WebKitWebDriver", "Xvfb")
    # Its own buttons would keep the window wider than a phone.
    TIGHT_THEME = "* { min-width: 0; margin: 0; padding: 0; border-width: 0; }"

    def __init__(self, folder, size, closing):
        from selenium import webdriver

        self.folder = folder
        (theme := folder / ".config" / "gtk-3.0").mkdir(parents=True)
        (theme / "gtk.css").write_text(self.TIGHT_THEME)
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": start_display(closing),
        }
        # Told where the driver is, Selenium never starts its Manager, which goes online.
        service = webdriver.WebKitGTKService(
            shutil.which("WebKitWebDriver"), log_output=str(folder / "browser.log"), env=environment
        )
        self.client = closing.enter_context(webdriver.WebKitGTK(service=service))
        self.resize(**size)

    def resize(self, width, height):
        toolbar = self.run("return outerHeight - innerHeight")
        self.client.set_window_size(width, height + toolbar)

    def go(self, url):
        self.client.get(url)

    def run(self, script, *arguments):
        return self.client.execute_script(script, *arguments)

    def perform(self, actions):
        self.client.execute("actions", {"actions": [actions]})

    def screenshot(self):
        return self.client.get_screenshot_as_png()


def start_display(closing):
    """One for each window, so that none takes the focus from another."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1200x24"]
    server = closing.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    closing.callback(server.terminate)
    return f":{int(server.stdout.readline())}"
