"""The tabs of a campaign and of a sheet."""

import re

import pytest

from tests.cast import Person, at
from tests.examples import billy


def tabs(person, url):
    """The labels of its tabs, and of those that are marked as the page's own."""
    (nav,) = re.findall(
        r'aria-label="(?:Campaign|Sheet)">((?:(?!</nav>).)*?)<hr>', person.get(url).text, re.S
    )
    links = re.findall(r"<a ([^>]*)>.*?</svg>([A-Za-z ]+)", nav, re.S)
    labels = list(dict.fromkeys(label.strip() for _, label in links))
    return labels, {label.strip() for attrs, label in links if "aria-current" in attrs}


@pytest.mark.parametrize(
    ("page", "tab"),
    [
        ("fight/", "Table"),
        ("rules/", "Table rules"),
        ("screen/", "Party"),
        ("discord/", "People"),
        ("room/", "People"),
        ("adventures/1/", "Adventure"),
    ],
)
def test_each_page_of_a_campaign_marks_the_tab_that_leads_to_it(cast, page, tab):
    assert tabs(cast.gm, cast.at(page))[1] == {tab}


def test_a_sheet_outside_a_campaign_has_only_its_own_tabs(me):
    labels, here = tabs(me, at(me.own(billy()), "duel/"))
    assert labels == ["Sheet", "Build", "Play", "Pack", "Print", "Duel", "History"]
    assert here == {"Duel"}


def test_a_player_is_offered_nothing_that_is_closed_to_them(cast):
    assert "Prep" not in tabs(cast.player, cast.at())[0]
    assert not {"Play", "Build", "Pack", "History"} & set(tabs(cast.player, at(cast.other))[0])


def test_someone_who_is_not_signed_in_is_told_so_and_nothing_else(cast):
    real, made_up = (Person().get(url) for url in (cast.at(), "/campaigns/abcdefghjkmn/"))
    for response in (real, made_up):
        assert response.status_code == 404 and "You are not signed in" in response.text
    assert "Nothing here" in cast.outsider.get(cast.at()).text
