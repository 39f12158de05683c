"""The names and addresses that the real server answers to, and what it prints of them."""

import os
import pty
import re
import select
import socket

import psutil
import pytest

from tests import codes
from tests.networks import VIRTUAL, WIFI, report_adapters
from tests.running import Site, Visitor, wait_for


@pytest.fixture
def laptop(site, tmp_path):
    report_adapters(site, tmp_path, VIRTUAL | {"lo": "127.0.0.1", "wlan0": WIFI})
    return site


def test_on_a_lan_it_answers_to_its_addresses_and_local_names_alone(laptop):
    me = Visitor(laptop.start("--lan"))
    for host in (WIFI, "Morgans-MacBook.local", socket.gethostname(), "[fd00::20]", "localhost"):
        assert me.get("/", Host=f"{host}:{laptop.port}").status == 200, host
    refused = me.get("/", Host="rebound.example")
    assert refused.status == 400 and "does not answer to the name rebound.example" in refused.text


def test_on_loopback_it_answers_to_no_local_name(site):
    assert Visitor(site.start()).get("/", Host="stranger.local").status == 400


def test_behind_a_proxy_health_answers_by_ip_address(tmp_path):
    with Site(tmp_path / "data", ROLLWRIGHT_URL="https://table.example") as site:
        me = Visitor(site.start())
        assert me.get("/health", Host="10.0.0.7:8000").status == 200
        assert me.get("/", Host="other.example").headers["Location"] == "https://table.example/"


def test_output_that_is_piped_in_a_narrow_encoding_crashes_nothing(tmp_path):
    with Site(tmp_path / "Łucja", PYTHONIOENCODING="cp1252") as site:
        report_adapters(site, tmp_path, {"Wi-Fi 无线": WIFI, "以太网": "10.0.0.9"})
        site.start("--lan")
        assert f"On this network: http://{WIFI}:" in site.log.read_text()
        assert site.run("backup").stdout.strip().endswith(".sqlite3")


def test_the_code_in_a_terminal_leads_to_the_wifi_address(laptop):
    ours, theirs = pty.openpty()
    command, shown = [*laptop.command, "serve", "--lan", "--port", "0"], bytearray()

    def all_shown():
        if select.select([ours], [], [], 0)[0]:
            shown.extend(os.read(ours, 9999))
        return VIRTUAL["docker0"].encode() in shown

    laptop.process = psutil.Popen(command, env=laptop.environment, stdout=theirs)
    wait_for(all_shown)
    assert re.fullmatch(rf"http://{WIFI}:[1-9]\d+/", codes.scan_terminal(shown.decode()))


@pytest.mark.parametrize(
    "adapters",
    [
        {"br-1f2e": "172.18.0.1", "virbr0": "192.168.122.1", "tun0": "192.168.9.6", "enp3s0": "?"},
        {"bridge100": "192.168.64.1", "utun4": "100.64.0.9", "en5": "169.254.3.3", "en0": "?"},
        {
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
            "Hyper-V Virtual Ethernet Adapter": "172.29.96.1",
            "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
            "Intel(R) Wi-Fi 6 AX201 160MHz": "?",
        },
    ],
    ids=["linux", "macos", "windows"],
)
def test_a_real_adapter_comes_before_any_virtual_one(site, tmp_path, adapters):
    real = "172.20.10.4"  # a phone's hotspot
    report_adapters(site, tmp_path, {name: ip.replace("?", real) for name, ip in adapters.items()})
    gm = Visitor(site.start("--lan"))
    people = gm.get(gm.found() + "people/").text
    assert f"On this network: http://{real}:" in site.log.read_text()
    assert f'value="http://{real}:{site.port}/join/' in people and "169.254" not in people


def test_with_no_network_lan_says_so(site, tmp_path):
    report_adapters(site, tmp_path, {"lo": "127.0.0.1"})
    assert (
        "on no network" in site.run("serve", "--lan", "--port", "0", check=False, timeout=60).stderr
    )
