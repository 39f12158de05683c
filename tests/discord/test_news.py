"""What is posted: what the GM chose, of what every player may see."""

import io
import zipfile

import pytest

from sheets.discord import news
from sheets.models import Webhook
from tests.cast import at
from tests.discord.stand_in import ADDRESS, NUMBER, TOKEN
from tests.examples import zombie


def test_nothing_is_sent_until_the_gm_connects_and_nothing_from_before(cast, unconnected):
    cast.player.do(cast.play, "roll?what=strength")
    assert unconnected.news() == [] and unconnected.discord.asked == []
    unconnected.connect(address=f"{ADDRESS}?thread_id={NUMBER}")
    assert len(unconnected.news()) == 1
    path = f"/api/v10/webhooks/{NUMBER}/{TOKEN}?wait=true&thread_id={NUMBER}"
    assert unconnected.discord.asked == [path]


def test_rolls_come_in_order_with_their_dice(cast, channel, monkeypatch):
    monkeypatch.setattr(news, "AT_ONCE", 2)
    cast.player.do(cast.play, "roll?what=strength", roll="3 4")
    cast.fellow.do(cast.at("log/"), "free_roll", notation="d20 # spot", roll="17")
    cast.hurt(cast.sheet, 2)
    cast.gm.do(cast.at("log/"), f"undo_entry?entry={cast.last_entry().pk}")
    strength, free, hurt, undone = channel.news()
    assert strength.startswith("🎲 **Wren rolls Strength** (3, 4) Success, 7 is at")
    assert free == "🎲 **Bo: Rolls 1d20 (spot)** (17) 17"
    assert (hurt, undone) == ("🩹 **Wren takes 2 damage**", "↩️ **Undone: Wren takes 2 damage**")


def test_an_attack_that_waits_for_a_block_is_told_again_when_it_lands(cast, channel):
    ghoul = cast.npc(
        zombie(name="Ghoul", weapons=[{"id": "w", "name": "Claw", "damage": "4"}]), "name"
    )
    cast.start_fight(ghoul)
    cast.attack(ghoul, cast.sheet, "w", roll="7")
    assert channel.news()[-1].endswith("waiting for the block")
    cast.fellow.do(cast.at("log/"), "free_roll", notation="d4")
    cast.player.do(cast.at(), *cast.player.buttons(cast.play, "roll_prompt"), roll="11")
    between, landed = channel.news()
    assert "1d4" in between and landed.startswith("⚔️ **Ghoul hits Wren for 4**")
    cast.hurt(cast.other, 1)
    assert len(channel.news()) == 1


def test_a_groups_attack_is_one_line(cast, channel):
    fight = cast.start_fight()
    cast.gm.do(fight, "enlist_new", what="zombie", count=5, visibility="name")
    channel.news()
    url = f"{fight}?actor={cast.encounter.order[-1]}"
    cast.gm.submit(cast.gm.get(url), "group_attack")
    (line,) = channel.news()
    assert line.startswith("⚔️ **Every Zombie attacks**") and "5 attacks" in line


def test_no_secret_is_posted(cast, channel):
    hidden = zombie(name="SECRET", strength=77)
    named = hidden.edit(name="Ghoul", weapons=[{"id": "w", "name": "SECRET claw", "damage": "4"}])
    unseen, ghoul = cast.npc(hidden), cast.npc(named, "name")
    fight = cast.start_fight(unseen, ghoul)
    cast.attack(unseen, cast.sheet, roll="5", block="12")
    cast.attack(ghoul, cast.other, "w", roll="5", block="11")
    cast.attack(cast.sheet, unseen, roll="5", block="11")
    cast.hurt(unseen)
    cast.gm.do(cast.at("log/"), f"undo_entry?entry={cast.last_entry().pk}")
    cast.gm.do(fight, "say", text="SECRET", to=cast.seat(cast.player).pk)
    cast.player.do(cast.play, "say", text="SECRET", to="gm")
    cast.gm.do(fight, "ask", what="Strength", text="SECRET", secret="on")
    cast.gm.do(at(unseen, "pack/"), f"hand_out?to={unseen.pk}", loot="SECRET")
    cast.decide(cast.add_power("SECRET power"), "declined", "SECRET reason")
    cast.write("SECRET plot", "SECRET")
    cast.gm.do(fight, "in_secret", secret="on")
    cast.gm.do(fight, "free_roll", notation="d6 # SECRET")
    cast.reward({cast.sheet: {}})
    posted = "\n".join(channel.news())
    assert "Ghoul hits Odo for 4" in posted and "adventure 1, in brief" in posted
    assert "SECRET" not in posted and "77" not in posted


def test_a_request_is_announced_once_and_named_only_when_it_is_approved(cast, channel, settings):
    waiting = "📥 **Wren has a power waiting for the GM.**"
    entry = cast.add_power()
    assert channel.news() == [waiting]
    cast.player.do(at(cast.sheet), "details", race="Elf")
    assert channel.news() == []
    cast.decide(entry, "changes")
    assert channel.news() == ["📬 **Wren has an answer from the GM.**"]
    settings.PUBLIC_URL = "https://table.example"
    cast.player.do(
        cast.at("inbox/"), f"answer?sheet={cast.sheet.pk}&entry={entry}", comment="Please"
    )
    assert channel.news() == [waiting, f"<https://table.example{cast.at('inbox/')}>"]
    cast.decide(entry)
    assert channel.news() == ["✅ **Approved: Flight, for Wren**"]


def test_only_the_chosen_topics_are_posted(cast, unconnected):
    def marks(number):
        cast.player.do(cast.play, "roll?what=strength")
        cast.gm.do(cast.at("stash/"), f"hand_out?to={cast.sheet.pk}", money=5)
        cast.reward({cast.sheet: {}}, number)
        cast.add_power(f"Power {number}")
        return {line.split()[0] for line in unconnected.news()}

    unconnected.connect("awards", "approvals")
    assert marks(1) == {"👋", "💰", "🏆", "•", "📥"}
    page, ticked = (
        cast.gm.get(unconnected.url),
        {"rolls": "on", "recaps": "on", "awards": "", "approvals": ""},
    )
    cast.gm.submit(page, typed={f"discord_topics-{name}": value for name, value in ticked.items()})
    assert marks(2) == {"🎲", "📜", "•"}


def test_names_are_plain_text_and_mention_nobody(cast, channel):
    cast.player.do(at(cast.sheet), "details", name="@everyone <@1> **[x](https://a.example)")
    cast.hurt(cast.sheet, 1)
    escaped = r"\@everyone \<\@1\> \*\*\[x\](https\:\/\/a.example)"
    assert channel.news() == [f"🩹 **{escaped} takes 1 damage**"]


def test_what_was_refused_is_not_posted(cast, channel):
    typed = {"left.damage": 3, "found": "Axe x99"}  # the first is logged, and then rolled back
    cast.player.refused(at(cast.sheet, "paper/"), "back_from_paper", **typed)
    assert channel.news() == []


def test_the_address_is_on_no_page_and_in_no_export(cast, channel):
    pages = ("", "discord/", "people/", "log/", "screen/", "campaign.json", "adventures/1.md")
    seen = [each.get(cast.at(page)).text for each in (cast.gm, cast.player) for page in pages]
    with zipfile.ZipFile(io.BytesIO(cast.gm.get("/account/everything.zip").getvalue())) as export:
        seen += [export.read(name).decode() for name in export.namelist()]
    assert not any(TOKEN in each or NUMBER in each for each in seen)


@pytest.mark.parametrize("is_removed", [True, False])
def test_the_channel_goes_with_the_gm_who_gave_it(cast, unconnected, is_removed):
    seat, people = cast.seat(cast.fellow).pk, cast.at("people/")
    cast.gm.do(people, f"promote?seat={seat}")
    cast.fellow.do(unconnected.url, "connect_discord", address=ADDRESS)
    cast.player.do(people, "leave")
    assert Webhook.objects.exists()
    if is_removed:
        cast.gm.do(people, f"remove_seat?seat={seat}")
    else:
        cast.fellow.do(people, "leave")
    assert not Webhook.objects.exists() and "Discord is disconnected" in cast.gm.read(people)


def test_an_undone_ending_has_no_recap_and_an_undone_group_is_told(cast, channel):
    cast.gm.do(cast.at("adventures/"), f"undo_entry?entry={cast.reward({cast.sheet: {}}).pk}")
    assert [line.split()[0] for line in channel.news()] == ["🏆", "•", "↩️"]
    cast.gm.do(cast.at("fight/"), "hit_points", screen={"picked": [cast.sheet.pk, cast.other.pk]})
    cast.gm.do(cast.at("log/"), f"undo_entry?entry={cast.last_entry().parent_id}")
    assert [line.split()[0] for line in channel.news()] == ["🩹", "🩹", "↩️"]
