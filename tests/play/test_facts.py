"""What is stored is values, so rewording changes nothing, and a hit stores little."""

import json

import pytest
from django.apps import apps

from rules.basic.combat import Blocked
from rules.core.stored import KINDS
from rules.core.weapons import USES
from sheets.play.events import Damaged
from tests.cast import at, fresh
from tests.examples import billy, power
from tests.running import FIXTURES


def stored_bytes():
    models = apps.get_app_config("sheets").get_models()
    rows = [list(model.objects.values_list()) for model in models]
    return len(json.dumps(rows, default=str, separators=(",", ":")))


@pytest.mark.parametrize("powers", [0, 150])
def test_a_change_of_hit_points_stores_under_half_a_kilobyte(cast, powers):
    many = [power(f"Power {n}", description="Long. " * 200) for n in range(powers)]
    sheet = cast.player.bring(cast.campaign, billy(powers=many))
    before = stored_bytes()
    cast.player.do(at(sheet, "play/"), "hit_points", amount=12, once="a")
    assert 100 < stored_bytes() - before < 500 and fresh(sheet).revision == sheet.revision


def test_the_log_is_put_into_words_when_it_is_shown(cast, monkeypatch):
    url = cast.start_fight() + f"?target={cast.other.pk}"
    cast.player.do(url, f"roll?actor={cast.sheet.pk}&what=unarmed", roll="5", block="4")
    cast.player.do(at(cast.sheet, "play/"), "hit_points", amount=3)
    monkeypatch.setattr(Damaged, "words", "{sheet} is down by {amount}")
    monkeypatch.setattr(Blocked, "verdicts", ("Parried", "Not parried"))
    assert "Wren is down by 3" in (log := cast.gm.read(cast.at("log/"))) and "Parried" in log


def test_rewording_a_label_reopens_no_approval(cast, monkeypatch):
    cast.player.do(
        at(cast.sheet), "weapon", name="Sling", damage="1d4", use="aimed", ranges="5 6 7"
    )
    entry = cast.document.weapons[-1].id
    monkeypatch.setitem(USES, "aimed", "Shot")
    assert "Used Shot" in cast.gm.read(cast.at("inbox/"))
    cast.decide(entry)
    monkeypatch.setitem(USES, "aimed", "From afar")
    assert cast.status(entry) == "approved"


def test_every_fact_that_has_been_stored_keeps_its_kind_and_fields():
    for kind, stored in json.loads((FIXTURES / "v3" / "facts.json").read_text()).items():
        fields = KINDS[kind].model_fields
        required = {name for name, field in fields.items() if field.is_required()}
        assert required <= set(stored) <= fields.keys(), kind
