"""A GM's laptop and the phones on its Wi-Fi. Nothing that they send leaves this machine."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

from tests import chromium
from tests.running import Site

WIFI = "192.168.77.20"
NEXT_WEEK = "192.168.77.31"
VIRTUAL = {"vboxnet0": "192.168.56.1", "docker0": "172.17.0.1"}

FAKE_ADAPTERS = """
import json, pathlib, ifaddr
def get_adapters():
    listed = json.loads((pathlib.Path(__file__).parent / "adapters.json").read_text())
    return [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in listed.items()]
ifaddr.get_adapters = get_adapters
"""


def can_make_namespaces():
    probe = "unshare -rn sh -c 'ip link add type veth && nsenter --version'"
    return subprocess.run(probe, shell=True, capture_output=True).returncode == 0


def report_adapters(site, folder, adapters):
    """The site's processes see these adapters, in place of the machine's own."""
    (folder / "sitecustomize.py").write_text(FAKE_ADAPTERS)
    (folder / "adapters.new").write_text(json.dumps(adapters))
    (folder / "adapters.new").replace(folder / "adapters.json")
    site.environment["PYTHONPATH"] = str(folder)


class Loopback:
    """For any machine. Browsers use the site as their proxy, so it sees the address they typed."""

    def __init__(self, folder):
        self.folder, self.site = folder, Site(folder / "data")
        self.set_address(WIFI)

    def set_address(self, ip):
        report_adapters(self.site, self.folder, VIRTUAL | {"wlan0": ip})

    def launch(self, browser_type, where):
        return browser_type.launch(
            executable_path=chromium.find(), args=chromium.FLAGS, proxy={"server": self.site.url}
        )

    def close(self):
        self.site.__exit__()


class Namespaces:
    """Two network namespaces of the test's own, joined by a cable that stands for the Wi-Fi."""

    def __init__(self, folder):
        self.folder, self.holders = folder, {}
        self._hold("laptop", ["unshare", "-rn"])
        self._hold("phone", [*self.enter("laptop"), "unshare", "-n"])
        for name, ip in VIRTUAL.items():
            self.ip("laptop", f"link add {name} type veth", f"addr add {ip}/24 dev {name}")
        phone = self.holders["phone"].pid
        self.ip("laptop", f"link add wlan0 type veth peer name wlan0 netns {phone}")
        self.ip("phone", "addr add 192.168.77.50/24 dev wlan0")
        for where in self.holders:
            self.ip(where, "link set lo up", "link set wlan0 up")
        self.set_address(WIFI)
        self.site = SiteInside(folder / "data", self.enter("laptop"))

    def _hold(self, where, command):
        # It lasts until its input closes, so it cannot outlive the test.
        holder = subprocess.Popen(
            [*command, "sh", "-c", "echo; cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert holder.stdout.readline()
        self.holders[where] = holder

    def enter(self, where):
        return [
            "nsenter",
            f"--target={self.holders[where].pid}",
            "-U",
            "-n",
            "--preserve-credentials",
        ]

    def ip(self, where, *commands):
        for command in commands:
            subprocess.run([*self.enter(where), "ip", *command.split()], check=True)

    def set_address(self, ip):
        self.ip("laptop", "-4 addr flush dev wlan0", f"addr add {ip}/24 dev wlan0")

    def launch(self, browser_type, where):
        command = shlex.join([*self.enter(where), chromium.find() or browser_type.executable_path])
        wrapper = Path(self.folder / f"{where}-browser")
        wrapper.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        wrapper.chmod(0o700)
        return browser_type.launch(executable_path=wrapper, args=chromium.FLAGS)

    def close(self):
        self.site.__exit__()
        for holder in self.holders.values():
            holder.communicate()


class SiteInside(Site):
    """On SQLite, as a namespace cannot reach the run's PostgreSQL."""

    def __init__(self, data, enter):
        super().__init__(data, postgres=False)
        self.enter, self.command = enter, [*enter, *self.command]

    def answers(self):
        probe = (
            f"import http.client as h; c = h.HTTPConnection('{self.host}', {self.port});"
            "c.request('GET', '/health'); assert c.getresponse().status == 200"
        )
        done = subprocess.run([*self.enter, sys.executable, "-c", probe], capture_output=True)
        return done.returncode == 0
