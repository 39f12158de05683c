"""Next and Done ask before they leave writing behind."""

import pytest

from sheets.builder.steps import builder_for
from tests.cast import at, fresh, text
from tests.examples import billy, hero, power, ship, spacer
from tests.web.markup import Markup

with_and_without_scripts = pytest.mark.parametrize("htmx", [False, True])


def press_next(who, page, typed=(), htmx=False):
    markup = Markup(page.text)
    onward = next(each.attrs["value"] for each in markup.buttons if each.attrs["name"] == "go")
    return who.submit(page, typed={"go": onward, **dict(typed)}, htmx=htmx)


def has_left(answer):
    return answer.status_code == 302 or "HX-Redirect" in answer.headers


@with_and_without_scripts
@pytest.mark.parametrize(
    ("document", "step", "field", "label"),
    [
        (hero(), "powers/", "power-name", "Power or ability"),
        (hero(), "powers/", "power-damage", "Damage"),
        (hero(powers=[power(id="f")]), "powers/?edit=f", "power_f-name", "Power or ability"),
        (spacer(adventures=1), "advancement/", "learn_skill-name", "Skill"),
        (spacer(), "gear/", "item-name", "Item"),
    ],
)
def test_next_asks_about_writing(me, htmx, document, step, field, label):
    sheet = me.own(document)
    answer = press_next(me, me.get(at(sheet, f"build/{step}")), {field: "Sun lance"}, htmx)
    assert not has_left(answer)
    assert f"Not saved: {label}." in text(answer) and "Go on without it" in text(answer)
    assert fresh(sheet).revision == 1


def test_whoever_stays_can_add_what_they_wrote(me):
    sheet = me.own(hero())
    asked = press_next(me, me.get(at(sheet, "build/powers/")), {"power-name": "Sun lance"})
    stayed = me.submit(asked)
    me.submit(stayed, typed={"do": "power"})
    assert [each.name for each in fresh(sheet).document.powers] == ["Sun lance"]


def test_next_asks_about_an_answer_to_the_gm(cast):
    cast.player.do(at(cast.sheet), "power", name="Wings")
    wings = cast.document.powers[-1]
    cast.decide(wings.id, "changes", comment="Why?")
    page = cast.player.get(at(cast.sheet, "build/powers/"))
    (field,) = (name for name in Markup(page.text).values("screen") if name.startswith("answer_"))
    assert "Not saved" in text(press_next(cast.player, page, {field: "Born with them."}))


def test_writing_whose_form_has_gone_is_shown(me):
    sheet = me.own(hero(powers=[power(id="f")]))
    page = me.get(at(sheet, "build/powers/?edit=f"))
    me.do(at(sheet), "remove_entry?entry=f")
    answer = press_next(me, page, {"power_f-origin": "A comet."})
    assert "as you typed it: A comet." in text(answer)


@with_and_without_scripts
@pytest.mark.parametrize(
    "document",
    [billy(magic=12, equipment=[{"name": "Rope"}]), spacer(adventures=1), ship()],
    ids=["basic", "scifi", "vessel"],
)
def test_next_leaves_every_untouched_step_and_open_entry(me, htmx, document):
    sheet = me.own(document)
    for step in builder_for(sheet).steps:
        for entry in ("", *sheet.document.entries):
            page = me.get(at(sheet, f"build/{step.slug}/?edit={entry}"))
            assert has_left(press_next(me, page, htmx=htmx)), (step.slug, entry)
