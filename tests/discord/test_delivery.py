"""The stand-in refuses, limits, hangs and recovers. Nothing is lost, repeated or out of order."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection
from django.utils import timezone

from sheets.discord import api, outbox
from sheets.models import Webhook
from tests.cast import Cast
from tests.discord.stand_in import ADDRESS, HANG, TOKEN, Discord
from tests.running import POSTGRES, Site, Visitor, wait_for

WARNING = "not reaching Discord"


def roll(cast, *numbers):
    for number in numbers:
        cast.player.do(cast.at("log/"), "free_roll", notation=f"d6 # roll {number}")


def numbers(lines):
    return [int(found) for found in re.findall(r"\(roll (\d+)\)", "\n".join(lines))]


@pytest.mark.parametrize("answer", [500, HANG, "redirect"])
def test_a_failure_is_tried_again_ever_later_and_the_gm_is_told(cast, channel, monkeypatch, answer):
    monkeypatch.setattr(api, "SECONDS", 0.2)
    discord, pauses = channel.discord, []
    discord.usual = (
        (307, {"Location": f"{discord.api}/elsewhere"}) if answer == "redirect" else answer
    )
    for number in range(4):
        roll(cast, number)
        assert channel.news() == []
        pauses.append(channel.pause())
        assert (WARNING in cast.gm.read(cast.at("fight/"))) == (number >= 2)
    assert pauses == [2, 5, 15, 60] and WARNING not in cast.player.read(cast.at("fight/"))
    assert "Waiting to be sent: 4 lines" in cast.gm.read(channel.url)
    monkeypatch.undo()
    discord.usual = 200
    assert numbers(channel.news()) == [0, 1, 2, 3] and WARNING not in cast.gm.read(cast.at())
    assert not any("elsewhere" in path for path in discord.asked)


@pytest.mark.parametrize(
    ("answer", "pause", "warns"),
    [
        ((429, {"Retry-After": "7"}), 7, False),
        ((429, {"Retry-After": "1337"}), 1337, True),
        ((429, {"Retry-After": "soon"}), 5, False),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "2.9"}), 3, False),
    ],
)
def test_a_pause_that_discord_asks_for_is_kept(cast, channel, answer, pause, warns):
    channel.discord.answers = [answer]
    roll(cast, 1)
    first, asked = channel.news(), len(channel.discord.asked)
    roll(cast, 2)
    cast.gm.do(channel.url, "retry_discord")
    assert channel.news() == [] and len(channel.discord.asked) == asked
    assert (WARNING in cast.gm.read(cast.at())) == warns and channel.pause() == pause
    assert numbers(first + channel.news()) == [1, 2]


def test_short_pauses_with_no_end_are_a_failure(cast, channel):
    channel.discord.usual = (429, {"Retry-After": "30"})
    roll(cast, 1)
    for _ in range(3):
        assert channel.news() == [] and channel.pause() == 30
    assert WARNING in cast.gm.read(cast.at())


def test_a_global_limit_pauses_every_campaign(cast, channel):
    other = Cast("scifi")
    channel.discord.answers = [(429, {"Retry-After": "30", "X-RateLimit-Global": "true"})]
    roll(cast, 1)
    other.gm.do(other.at("discord/"), "connect_discord", address=ADDRESS)
    assert channel.news() == [] and len(channel.discord.asked) == 2


def test_a_deleted_webhook_is_never_tried_again_and_what_waits_goes_to_the_next(cast, channel):
    channel.discord.answers = [404]
    for number in (1, 2):
        roll(cast, number)
        assert channel.news() == []
    assert WARNING in cast.gm.read(cast.at()) and len(channel.discord.asked) == 2
    assert "deleted in Discord" in cast.gm.refused(channel.url, "retry_discord")
    channel.connect(address=ADDRESS + "new")
    assert numbers(channel.news()) == [1, 2] and f"{TOKEN}new?" in channel.discord.asked[-1]
    assert WARNING not in cast.gm.read(cast.at())


@pytest.mark.parametrize(("action", "sent"), [("retry_discord", [1, 2]), ("discard_outbox", [2])])
def test_a_refused_message_waits_for_the_gm(cast, channel, action, sent):
    channel.discord.answers = [400]
    roll(cast, 1)
    assert channel.news() == [] and "Discord refused a message" in cast.gm.read(channel.url)
    cast.gm.do(channel.url, action)
    roll(cast, 2)
    assert numbers(channel.news()) == sent


def test_a_backlog_goes_in_few_messages_and_past_its_limit_the_gm_is_told(
    cast, channel, monkeypatch
):
    monkeypatch.setattr(outbox, "MOST_WAITING", 60)
    roll(cast, *range(65))
    assert numbers(channel.news()) == list(range(5, 65)) and len(channel.discord.asked) == 3
    assert "the oldest 5 were dropped" in cast.gm.read(channel.url)


def test_a_webhook_is_one_servers_at_a_time_until_its_hold_runs_out(cast, channel):
    roll(cast, 1)
    mine, theirs = outbox.behind().get(), outbox.behind().get()
    outbox.collect(mine)
    outbox.collect(theirs)
    channel.webhook.set(held_until=timezone.now() + outbox.HOLD)  # by one that has since died
    outbox.deliver(mine.pk)
    assert channel.news() == []
    channel.webhook.set(held_until=timezone.now())
    assert numbers(channel.news()) == [1]


@pytest.mark.parametrize("action", ["disconnect_discord", "close_campaign"])
def test_it_may_end_while_a_message_is_on_its_way(cast, channel, monkeypatch, action):
    def post(webhook, content):
        url = channel.url if action == "disconnect_discord" else cast.at("people/")
        cast.gm.do(url, action, sure="on")
        return api.Answer("broken")

    monkeypatch.setattr(api, "post", post)
    roll(cast, 1)
    assert channel.news() == [] and not Webhook.objects.exists()


@pytest.mark.skipif(not POSTGRES, reason="SQLite has one writer at a time, so it cannot deadlock")
def test_senders_that_all_hear_of_a_global_limit_do_not_deadlock(transactional_db, discord):
    keys = []
    for _ in range(4):
        keys.append((each := Cast("basic")).campaign.pk)
        each.gm.do(each.at("discord/"), "connect_discord", address=ADDRESS)
    discord.usual = (429, {"Retry-After": "30", "X-RateLimit-Global": "true"})

    def deliver(key):
        with closing(connection):
            outbox.deliver(key)

    for _ in range(10):
        Webhook.objects.update(due=timezone.now())
        with ThreadPoolExecutor(4) as senders:
            list(senders.map(deliver, keys))
        assert not outbox.due()


def test_two_real_servers_send_each_roll_once_through_a_hang_and_a_limit(tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.served_settings"}
    with (
        Discord() as discord,
        Site(tmp_path / "a", STAND_IN_DISCORD=discord.api, **settings) as one,
    ):
        gm = Visitor(one.start())
        campaign = gm.found()
        discord.answers = [HANG, (429, {"Retry-After": "0.5"}), 200, 503]
        assert gm.do(f"{campaign}discord/", "connect_discord", address=ADDRESS, rolls="on").done
        wait_for(lambda: discord.asked)
        with Site(tmp_path / "a", False, **one.environment) as two:
            tabs = [gm, Visitor(two.start(), gm.cookies)]
            for number in range(30):
                assert (
                    tabs[number % 2]
                    .do(f"{campaign}log/", "free_roll", notation=f"d6 # roll {number}")
                    .done
                )
                time.sleep(0.05)
                if number == 9:  # all of those were answered while Discord had yet to
                    assert discord.messages == []
                    discord.released.set()
            wait_for(lambda: 29 in numbers(discord.lines) and not discord.answers[1:])
            wait_for(lambda: "Working" in gm.get(f"{campaign}discord/").text)
        assert numbers(discord.lines) == list(range(30)) and discord.text.count("👋") == 1
        assert TOKEN not in one.log.read_text() and "Traceback" not in one.log.read_text()
