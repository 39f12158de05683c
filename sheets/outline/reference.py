"""What each game's own templates may read from `rules`."""

from types import ModuleType

from rules import combat, odds
from rules.basic import advancement as basic_advancement
from rules.basic import genres
from rules.basic import tables as basic_tables
from rules.scifi import advancement, feats, hull, levels, tables

REFERENCE: dict[str, dict[str, ModuleType]] = {
    "basic": {"tables": basic_tables, "advancement": basic_advancement, "genres": genres},
    "scifi": {
        "tables": tables,
        "advancement": advancement,
        "levels": levels,
        "hull": hull,
        "feats": feats,
        "odds": odds,
        "combat": combat,
    },
}
