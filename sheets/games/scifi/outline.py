from rules.core.dice import signed
from rules.scifi import tables
from rules.scifi.character import ScifiCharacter
from rules.scifi.entries import Weapon
from rules.scifi.vehicle import SHIELD_SAVE, Vehicle
from sheets.formatting import counted, number, percent, plural
from sheets.outline import Drawing, Figure, Outline, Row, Section, Shape, Track

BLANK_TRACK = 30
HOPELESS = -30  # a total so low that no penalty brings a roll under it

# Symbol, metres from end to end, and label. A vessel is drawn beside the last that is not far longer.
PERSON = ("person", 1.8, "Person")
LANDMARKS = (
    ("car", 4.5, "Car, 4.5 m"),
    ("bus", 12, "Bus, 12 m"),
    ("airliner", 70, "Airliner, 70 m"),
    ("tanker", 400, "Tanker, 400 m"),
    ("bridge", 2700, "Great bridge, 2.7 km"),
)
STRIP = 600
GAP = 50
STROKES = (130, 50, 0)  # of the vessel, the landmark and the person, who is filled in


def _weapon(character: ScifiCharacter, weapon: Weapon) -> Row:
    arm, attacks = weapon.arm, list(character.weapon_attacks(weapon))
    return Row(
        weapon.id,
        weapon.name,
        tag=weapon.alias,
        cells=(
            ", thrown ".join(signed(attack.bonus) for attack in attacks),
            ", thrown ".join(dict.fromkeys(str(attack.damage) for attack in attacks)),
            arm.bands,
        ),
    )


def character(it: ScifiCharacter) -> Outline:
    have, needed, of = it.progress
    armour = tables.ARMOUR[it.armour].name + (" and shield" if it.shield else "")
    skills = [
        Row(
            skill.id,
            skill.title,
            skill.attribute.capitalize(),
            str(it.skill_score(skill)),
            percent(tables.skill_roll(it.skill_score(skill)).chance),
            it.skill_line(skill),
        )
        for skill in it.skills
    ]
    equipment = [Row(item.id, counted(item.name, item.quantity)) for item in it.equipment]
    record = [Row("", point.bought, f"level {point.level}") for point in it.spent_points()]
    attributes = [
        Figure(
            label, number(value), "" if value is None else signed(tables.adjustment(value)), slot
        )
        for slot, label, value in it.attribute_scores()
    ]
    defence = Figure("Defence", str(it.defence))
    rolls = [
        *(
            Figure(name.capitalize(), str(score), percent(tables.save(score).chance))
            for name, score in it.saves.items()
        ),
        Figure("Ranged", signed(it.ranged), "to hit"),
        Figure("Close", signed(it.close), "to hit"),
    ]
    return Outline(
        identity=[Figure("Role", it.role), Figure("Armour", armour)],
        vitals=[
            Figure("Hit points", number(it.hit_points)),
            defence,
            Figure("Level", str(it.level)),
            Figure(of.capitalize(), number(have), f"next level at {needed:,}", "xp"),
        ],
        attributes=attributes,
        more=[
            *rolls,
            Figure("Credits", number(None if it.starting_credits is None else it.credits)),
        ],
        brief=[*attributes, *rolls, defence],
        sections=[
            Section("skills", "Skills", skills, "left", spare=5),
            Section(
                "weapons",
                "Weapons",
                [_weapon(it, weapon) for weapon in it.weapons],
                "wide",
                ("To hit", "Damage", "Range, m"),
            ),
            Section("equipment", "Equipment", equipment, "right", spare=4),
            Section("levels", "Advancement", record, "right", spare=3),
        ],
        tracks=[
            Track("Hit points", it.hit_points or BLANK_TRACK, it.current, "down at 0, dead below")
        ],
        reminder="Skills: d20 at or under. Saves: d20 under. Attacks: d20 + bonus reaches defence; +1 at short range, −1 at long.",
    )


def drawing(length: int) -> Drawing:
    landmark = [mark for mark in LANDMARKS if mark[1] <= max(length * 1.5, LANDMARKS[0][1])][-1]
    symbol = (
        "bike"
        if length <= 3
        else "rover"
        if length <= 12
        else "ship"
        if length < 2000
        else "station"
    )
    things = ((symbol, length, f"{length:,} m"), landmark, PERSON)
    scale = min((STRIP - 3 * GAP) / sum(metres for _, metres, _ in things), 45)
    shapes, x = [], 0.0
    for (name, metres, label), stroke in zip(things, STROKES, strict=True):
        width = max(0.01, round(metres * scale, 2))
        shapes.append(
            Shape(name, round(x, 2), width / 100, stroke / width, label, not stroke, width < 3)
        )
        x += metres * scale + GAP
    height = round(max(PERSON[1] * scale, 40 * max(shape.scale for shape in shapes)))
    return Drawing(
        shapes,
        f"0 {-height - 4} {STRIP} {height + 10}",
        f"Drawn to scale: {length:,} m, beside a person and this: {landmark[2]}",
    )


def vehicle(it: Vehicle) -> Outline:
    hull = it.hull
    names = {mount.id: mount.name for mount in it.weapons}
    weapons = [
        Row(
            mount.id,
            mount.name,
            cells=(
                number(mount.slots),
                str(mount.damage),
                f"{gunner.name}, {signed(gunner.bonus)}" if (gunner := it.gunner(mount)) else "",
            ),
        )
        for mount in it.weapons
    ]
    crew = [
        Row(each.id, each.name, ", ".join(filter(None, (each.post, names.get(each.weapon)))))
        for each in it.stations
    ]
    armour = Figure("Armour class", number(hull.armour_class))
    hit_on = Figure("Hit on", f"{number(hull.hit_on)}+", "d20 + bonus")
    if hull.hit_on < HOPELESS:
        hit_on = Figure("Hit on", "Any", "but a natural 1")
    capacities = [
        Figure("Slots", number(hull.slots), f"{it.slots_used:,} armed"),
        Figure("Least crew", number(hull.crew), f"{it.aboard:,} aboard"),
        Figure("Cargo, tons", number(hull.cargo), f"{it.load:,} loaded"),
    ]
    tracks = [Track("Hull", it.length, it.current, "disabled at 0")]
    if it.shields:
        tracks.append(
            Track(
                "Shields",
                SHIELD_SAVE,
                it.shield_score,
                "d20 under what is left; tick each hit absorbed",
            )
        )
    return Outline(
        identity=[
            Figure("Class", it.model),
            Figure("Status", "Commissioned" if it.commissioned else "In the yard"),
        ],
        vitals=[Figure("Length", f"{it.length:,} m"), hit_on],
        attributes=[
            Figure("Hit points", number(it.hit_points)),
            armour,
            Figure(
                "Shields", number(SHIELD_SAVE if it.shields else None), "save" if it.shields else ""
            ),
            *capacities,
        ],
        brief=[Figure("Hull", number(it.length)), armour, hit_on, *capacities],
        sections=[
            Section("weapons", "Weapons", weapons, "wide", ("Slots", "Damage", "Gunner")),
            Section("stations", "Crew stations", crew, "left", spare=6),
            Section(
                "manifest",
                "Cargo manifest",
                [Row(c.id, c.name, plural(c.tons, "ton")) for c in it.manifest],
                "right",
                spare=6,
            ),
        ],
        tracks=tracks,
        drawing=drawing(it.length),
        reminder="One weapon a person a round; the pilot may fire any one. Damage to people is ×10. Hand weapons do their damage less the hull’s current hit points.",
    )


OUTLINES = {"character": character, "vehicle": vehicle}
