from rules.core.appraisal import hardest_hitting
from rules.core.dice import signed
from rules.core.direction import isolated
from rules.scifi import tables
from rules.scifi.attack import ScifiAttack
from rules.scifi.character import ScifiCharacter
from rules.scifi.entries import Skill, Weapon
from rules.scifi.hull import Hull
from rules.scifi.vehicle import SHIELD_SAVE, Mount, Vehicle
from sheets.art.icons import MARKS, weapon_icon
from sheets.formatting import counted, exact, number, percent, plural
from sheets.games.scifi.drawing import drawing
from sheets.outline import Figure, Outline, Row, Section, Tip, Track, attribute_figures

BLANK_TRACK = 30
BRIEF = ("Armour", "Hit on", "Slots", "Crew", "Cargo")  # a vessel's figures, where room is short
RANGE = Tip("Range, cover", "+1 at short range, −1 at long. Cover takes off 1 to 4.")
ANYONES_TURN = [
    Tip("Attack", "Roll d20 + your bonus, and reach their defence."),
    RANGE,
    Tip("Damage", "Roll the weapon’s dice. A 20 always hits, and a 1 never does."),
]


def _attack_cells(character: ScifiCharacter, attack: ScifiAttack) -> tuple[str, str]:
    return signed(attack.bonus) if character.is_rolled else "", str(attack.damage)


def _weapon(character: ScifiCharacter, weapon: Weapon) -> Row:
    usual, *others = character.weapon_attacks(weapon)
    thrown = "".join(f"thrown {signed(attack.bonus)} for {attack.damage}" for attack in others)
    return Row(
        weapon.id,
        weapon.name,
        tag=", ".join(filter(None, (thrown, weapon.alias))),
        cells=(*_attack_cells(character, usual), weapon.arm.bands),
        icon=weapon_icon(weapon.name, weapon.counts_as, character.look),
        price=weapon.price,
        other_roll=thrown,
    )


def _unarmed(character: ScifiCharacter) -> Row:
    fists = character.attacks()[-1]
    assert isinstance(fists, ScifiAttack)
    icon = weapon_icon(fists.name, "", character.look)
    return Row("", fists.name, cells=(*_attack_cells(character, fists), ""), icon=icon)


def _skill(it: ScifiCharacter, skill: Skill) -> Row:
    score = it.skill_score(skill)
    chance = percent(tables.skill_roll(score).chance)
    attribute = skill.attribute.capitalize()
    return Row(skill.id, skill.title, attribute, str(score), chance, it.skill_line(skill))


def _worn(it: ScifiCharacter) -> tuple[Row, ...]:
    armour = tables.ARMOUR[it.armour]
    worn = [(it.armour_title, armour.bonus)] * bool(armour.bonus)
    worn += [(tables.SHIELD.name, tables.SHIELD.bonus)] * it.shield
    return tuple(Row("", name, f"{signed(bonus)} defence") for name, bonus in worn)


def _turn(it: ScifiCharacter) -> list[Tip]:
    if not it.is_rolled:
        return ANYONES_TURN
    attack = hardest_hitting(it)
    assert isinstance(attack, ScifiAttack)
    roll = f"{isolated(attack.name)}: roll d20{signed(attack.bonus)}"
    return [
        Tip("Attack", f"{roll}, and reach their defence. Yours is {it.defence}."),
        RANGE,
        Tip("Damage", f"Roll {attack.damage}. A 20 always hits, and a 1 never does."),
    ]


def character(it: ScifiCharacter) -> Outline:
    have, needed, of = it.progress
    equipment = [
        Row(
            item.id,
            counted(isolated(item.name), item.quantity),
            item.gist and "spare",
            price=item.price,
        )
        for item in it.equipment
    ]
    record = [Row("", point.bought, f"at level {point.level}") for point in it.spent_points()]
    attributes = attribute_figures(it, lambda score: signed(tables.adjustment(score)))
    defence = Figure("Defence", str(it.defence))
    saves = [
        Figure(name.capitalize(), str(score), percent(tables.save(score).chance))
        for name, score in it.saves.items()
    ]
    to_hit = [Figure("Ranged", signed(it.ranged)), Figure("Close", signed(it.close))]
    credits = number(it.balance) if it.has_purse else ""
    total = it.hit_points or BLANK_TRACK
    return Outline(
        identity=[Figure("Role", it.role), Figure("Credits", credits)],
        vitals=[
            defence,
            Figure("Level", str(it.level)),
            Figure(of.capitalize(), number(have), f"of {needed:,}", "xp"),
        ],
        attributes=attributes,
        more={"Saves, d20 under": saves, "To hit": to_hit},
        brief=[*attributes, *saves, *to_hit, defence],
        sections=[
            Section(
                "weapons",
                "Weapons",
                [_weapon(it, weapon) for weapon in it.weapons],
                "right",
                ("To hit", "Damage", "Range, m"),
                spare=1,
                given=(_unarmed(it),),
            ),
            Section(
                "skills",
                "Skills",
                [_skill(it, skill) for skill in it.skills],
                "right",
                spare=3,
                note="d20 at or under",
            ),
            Section("equipment", "Equipment", equipment, "left", given=_worn(it)),
            Section("levels", "Service record", record, "right", paired=True, brief=()),
        ],
        tracks=[Track("Hit points", total, it.current, "down at 0, dead below", MARKS["health"])],
        turn=_turn(it),
    )


def _mount(it: Vehicle, mount: Mount) -> Row:
    gunner = it.gunner(mount)
    crew = f"{isolated(gunner.name)}, {signed(gunner.bonus)}" if gunner else ""
    cells = (number(mount.slots), str(mount.damage), crew)
    return Row(mount.id, mount.name, cells=cells, icon=weapon_icon(mount.name, "", it.look))


def _vessel_turn(it: Vehicle) -> list[Tip]:
    heaviest = max(it.weapons, key=lambda mount: mount.slots, default=None)
    fire = "Each gunner fires one weapon, and the pilot any one: d20 + their Ranged bonus."
    shields = f"Its shields stop a hit on a d20 under {SHIELD_SAVE}, then weaken by 1."
    return [
        Tip("Fire", fire),
        Tip(
            "Damage",
            f"{isolated(heaviest.name)} does {heaviest.damage}, and ten times that to people."
            if heaviest
            else "A weapon does 1d8 a slot, and ten times that to people.",
        ),
        Tip("When hit", shields if it.shields else "Hand weapons do their damage less its hull."),
    ]


def _hit_on(hull: Hull) -> Figure:
    if hull.hit_on > 1:
        return Figure("Hit on", f"{hull.hit_on}+", "d20 + bonus", icon=MARKS["dice"])
    return Figure("Hit on", "Any", f"total over {number(hull.defence)}", icon=MARKS["dice"])


def vehicle(it: Vehicle) -> Outline:
    hull = it.hull
    names = {mount.id: isolated(mount.name) for mount in it.weapons}
    crew = [
        Row(each.id, each.name, ", ".join(filter(None, (each.post, names.get(each.weapon)))))
        for each in it.stations
    ]
    figures = [
        Figure("Armour class", number(hull.armour_class), icon=MARKS["armour"]),
        _hit_on(hull),
        Figure("Slots", number(hull.slots), f"{it.slots_used:,} armed", icon=MARKS["slots"]),
        Figure("Least crew", number(hull.crew), f"{it.aboard:,} aboard", icon=MARKS["crew"]),
        Figure("Cargo, tons", number(hull.cargo), f"{exact(it.load)} loaded", icon=MARKS["cargo"]),
    ]
    unit = "metre" if it.length == 1 else "metres"
    tracks = [Track("Hull", it.length, it.current, "disabled at 0", MARKS["hull"])]
    if it.shields:
        note = "d20 under what is left"
        tracks.append(Track("Shields", SHIELD_SAVE, it.shield_score, note, MARKS["shield"]))
    return Outline(
        identity=[
            Figure("Class", it.model),
            Figure("Status", "Commissioned" if it.commissioned else "In the yard"),
            *[Figure("Credits", number(it.balance))] * bool(it.balance),
        ],
        vitals=[],
        attributes=[Figure("Length", number(it.length), unit, icon=MARKS["length"]), *figures],
        brief=[each._replace(label=label) for each, label in zip(figures, BRIEF, strict=True)],
        sections=[
            Section(
                "weapons",
                "Weapons",
                [_mount(it, mount) for mount in it.weapons],
                "right",
                ("Slots", "Damage", "Gunner"),
                spare=2 * (hull.slots > it.slots_used),
            ),
            Section("stations", "Crew stations", crew, "left", spare=6, brief=("tag",)),
            Section(
                "manifest",
                "Cargo manifest",
                [Row(c.id, c.name, plural(c.tons, "ton")) for c in it.manifest],
                "right",
                spare=5,
                brief=("tag",),
            ),
        ],
        tracks=tracks,
        drawing=drawing(it.length),
        turn=_vessel_turn(it),
    )


OUTLINES = {"character": character, "vehicle": vehicle}
LIKENESSES = {
    "character": lambda it: ("people", it.role, it.name),
    "vehicle": lambda it: ("vessels", it.model, it.name),
}
