"""Addresses as they are pasted, and text as it is sent."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules.core.refusal import Refusal
from sheets.discord import addresses, lines
from tests.discord.stand_in import ADDRESS, NUMBER, TOKEN

PATH = f"/api/webhooks/{NUMBER}/{TOKEN}"


@pytest.mark.parametrize(
    "pasted",
    [
        f" <{ADDRESS}/> ",
        f"{ADDRESS}?wait=true",
        f"HTTPS://Discord.com{PATH}",
        f"discordapp.com{PATH}",
        f"https://canary.discord.com/api/v10/webhooks/{NUMBER}/{TOKEN}",
    ],
)
def test_an_address_is_read_as_it_is_pasted(pasted):
    assert addresses.read(pasted) == (NUMBER, TOKEN, "")


@pytest.mark.parametrize(
    "pasted",
    [
        *(
            start + PATH
            for start in (
                "http://discord.com",
                "https://discord.com.example",
                "https://discord.com@example.test",
                "https://example.test/discord.com",
                "https://notdiscord.com",
                "https://discord.com:8443",
                "https://dıscord.com",
            )
        ),
        f"{ADDRESS}/../../users",
        f"{ADDRESS}/slack",
        f"{ADDRESS}?thread_id=abc",
        ADDRESS[:-50],
        "https://discord.com/channels/1/2",
    ],
)
def test_nothing_else_is_taken_or_repeated(pasted):
    with pytest.raises(Refusal) as refused:
        addresses.read(pasted)
    assert TOKEN[:15] not in str(refused.value)


awkward = st.text(st.sampled_from("\\*_~`|<>[]()#@:/-\n 😀ab") | st.characters(codec="utf-8"))


@given(awkward, awkward, st.integers(1, 60))
@example("😀*" * 40, "@" * 50, 60)
def test_any_text_arrives_whole_as_plain_text_in_pieces_that_fit(headline, detail, times):
    pieces = list(lines.Line("🎲", headline * times, detail * times).pieces())
    assert all(lines.fitting([piece]) == [piece] and "\n" not in piece for piece in pieces)
    bodies = [piece.partition(" ")[2] for piece in pieces]
    unescaped = [re.sub(r"\\.", "", body).replace("**", "") for body in bodies]
    assert not any(re.search(r"[\\`*_~|<>\[\]#@]|://", each) for each in unescaped)
    read = "".join(re.sub(r"\\(.)|\*\*", r"\1", body) for body in bodies)
    assert "".join(read.split()) == "".join((headline * times + detail * times).split())
