"""Held requests, on the real server."""

import re
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from sheets.site.threads import THREADS
from tests.running import ROOT, Site, Visitor, free_port, wait_for

QUIET = 0.4  # seconds in which an answer would have come


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("live") / "data") as site:
        yield site.start("--workers", "2")


class Table:
    def __init__(self, site):
        self.site, self.gm, self.ana = site, Visitor(site), Visitor(site)
        self.url = self.gm.found()
        self.ana.go(self.gm.invitation(self.url), "join", name="Ana")

    def hold(self, visitor, times=1):
        """Each on a connection of its own, so that they reach every worker."""
        ticket, pool = visitor.ticket(self.url), ThreadPoolExecutor(times)
        held = [pool.submit(Visitor(self.site).get, ticket) for _ in range(times)]
        assert not wait(held, QUIET).done
        return held

    def say(self):
        assert self.gm.do(self.url + "log/", "say", text="Hello").done


def statuses(held):
    return {each.result(timeout=20).status for each in held}


def test_requests_are_held_without_a_thread_each_until_their_own_table_changes(served):
    table, other = Table(served), Table(served)
    held = table.hold(table.gm, times=4 * THREADS)
    other.say()
    assert not wait(held, QUIET).done
    table.say()
    assert statuses(held) == {200}


def test_a_page_that_is_behind_is_told_at_once_and_a_hidden_tab_is_not_held(served):
    table = Table(served)
    ticket = table.gm.ticket(table.url)
    assert table.gm.get(f"{ticket}?brief").status == 204
    table.say()
    assert [table.gm.get(ticket + query).status for query in ("", "?brief")] == [200, 200]


def test_a_removed_player_hears_of_that_and_can_wait_for_nothing_more(served):
    table = Table(served)
    ticket = table.ana.ticket(table.url)
    table.ana.get(f"{ticket}?brief")
    wait_for(lambda: "Ana: here" in table.gm.get(table.url + "fight/").text)
    wait_for(lambda: table.ana.ticket(table.url) != ticket)  # her arrival was a change too
    held = table.hold(table.ana)
    people = table.url + "people/"
    assert table.gm.do(people, *table.gm.buttons(people, "remove_seat")).done
    assert statuses(held) == {200} and table.ana.get(table.url).status == 404
    version = re.search(r"\.\d+\.", table.gm.ticket(table.url))[0]
    guessed = re.sub(r"\.\d+\.", version, ticket, count=1)
    assert table.ana.get(f"{guessed}?brief").status == 200  # as for any wrong ticket


def test_a_page_hears_when_its_sign_in_is_ended_or_its_campaign_closed(served):
    table = Table(served)
    phone = Visitor(served)
    phone.go(table.gm.recovery_link(), "recover")
    held = table.hold(phone)
    table.gm.do("/account/", "replace_link")
    assert statuses(held) == {200} and phone.get(table.url).status == 404
    held = table.hold(table.gm)
    table.gm.go(table.url + "people/", "close_campaign", sure="on")
    assert statuses(held) == {200}


def test_stopping_the_server_lets_go_of_what_it_holds(site):
    table = Table(site.start())
    held = table.hold(table.gm)
    site.stop()
    assert statuses(held) == {204} and "Traceback" not in site.log.read_text()


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_news_comes_through_the_documented_proxy(served, tmp_path):
    proxy = Site(tmp_path, postgres=False)
    proxy.port = free_port()
    documented = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; "
        f"{' '.join(f'{kind}_temp_path {kind};' for kind in kinds)} server {{ "
        f"listen 127.0.0.1:{proxy.port}; {documented.replace('8000', str(served.port))} }} }}"
    )
    with subprocess.Popen(["nginx", "-p", tmp_path, "-e", "stderr", "-c", "nginx.conf"]) as nginx:
        try:
            wait_for(proxy.answers)
            table = Table(proxy)
            held = table.hold(table.gm, times=4)
            table.say()
            assert statuses(held) == {200}
        finally:
            nginx.terminate()


def send(site, request):
    with socket.create_connection((site.host, site.port)) as connection:
        connection.sendall(request)
        connection.settimeout(QUIET)
        try:
            return connection.recv(100)
        except TimeoutError:
            return b""


def test_a_form_that_is_cut_off_is_not_acted_on(served):
    table = Table(served)
    cookies = "; ".join(f"{name}={value}" for name, value in table.gm.cookies.items())
    body = f"csrfmiddlewaretoken={table.gm.cookies['rollwright_csrf']}&do=say&say-text=Do+not"
    for missing in (5, 0):
        send(
            served,
            f"POST {table.url}log/ HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body) + 1 + missing}\r\n\r\n{body}{missing}".encode(),
        )
    wait_for(lambda: "Do not0" in table.gm.get(table.url + "log/").text)
    assert "Do not5" not in table.gm.get(table.url + "log/").text
    assert "Traceback" not in served.log.read_text()


def test_an_address_may_hold_letters_that_were_not_escaped(served):
    request = "GET /sheets/?q=Łukasz HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    assert wait_for(lambda: send(served, request)).startswith(b"HTTP/1.1 200")
