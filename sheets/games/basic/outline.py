from rules.basic import tables
from rules.basic.character import BasicCharacter
from rules.basic.entries import Power, Skill, Spell, Weapon
from rules.basic.tables import task
from rules.core.appraisal import PLAIN, hardest_hitting
from rules.core.direction import isolated
from sheets.art.icons import MARKS, power_icon, weapon_icon
from sheets.formatting import counted, number, percent
from sheets.outline import Figure, Outline, Row, Section, Tip, Track, attribute_figures

BLANK_TRACK = 36
ANYONES_TURN = [
    Tip("Attack", "Roll 2d6 at or under your score. A skill adds 1, and a 2 cannot be blocked."),
    Tip("Block", "The defender rolls the same attribute to turn it aside."),
    Tip("Damage", "Roll the weapon’s dice. On a 12 you miss, and they get a free hit."),
]


def _skill(character: BasicCharacter, skill: Skill) -> Row:
    tag = skill.attribute.capitalize() + (", blocks" if skill.blocks else "")
    if getattr(character.attributes, skill.attribute) is None:
        return Row(skill.id, skill.name, tag)
    score = character.skill_score(skill)
    return Row(skill.id, skill.name, tag, str(score), percent(task(score).chance))


def _power(power: Power) -> Row:
    return Row(
        power.id,
        power.name,
        power.damage and f"{power.damage}, blocked with {power.blocked_by.capitalize()}",
        str(power.rating),
        percent(task(power.rating).chance),
        power.description,
        power.origin,
        icon=power_icon(power.name, power.description),
    )


def _spell(spell: Spell) -> Row:
    icon = power_icon(spell.name, spell.description)
    return Row(spell.id, spell.name, spell.damage, text=spell.description, icon=icon)


def _weapon(character: BasicCharacter, weapon: Weapon) -> Row:
    arm = weapon.arm
    scores = [str(attack.check(PLAIN).target) for attack in character.weapon_attacks(weapon)]
    ammunition = str(weapon.load or ("unlimited" if arm.use == "aimed" else ""))
    used_with = (skill for skill in character.skills if skill.id == weapon.skill)
    roll, *thrown = scores if character.is_rolled else [""]
    other_roll = "".join(f"thrown {score}" for score in thrown)
    tags = [other_roll, weapon.alias]
    tags += [f"with {isolated(skill.name)}" for skill in used_with]
    return Row(
        weapon.id,
        weapon.name,
        tag=", ".join(filter(None, tags)),
        cells=(roll, str(arm.damage), arm.bands, ammunition),
        load=weapon.load or 0,
        left=weapon.left or 0,
        icon=weapon_icon(weapon.name, weapon.counts_as, character.look),
        price=weapon.price,
        other_roll=other_roll,
    )


def _unarmed(character: BasicCharacter) -> Row:
    fists = character.attacks()[-1]
    roll = str(fists.check(PLAIN).target) if character.is_rolled else ""
    icon = weapon_icon(fists.name, "", character.look)
    return Row("", fists.name, cells=(roll, str(fists.damage), "", ""), icon=icon)


def _turn(it: BasicCharacter) -> list[Tip]:
    if not it.is_rolled:
        return ANYONES_TURN
    attack = hardest_hitting(it)
    check = attack.check(PLAIN)
    blows, shots = (it.block_score(attribute) for attribute in ("strength", "dexterity"))
    return [
        Tip(
            "Attack",
            f"{isolated(attack.name)}: roll {check.target} or under on 2d6 "
            f"({percent(check.chance)}). A 2 cannot be blocked.",
        ),
        Tip("Block", f"They may block. You block blows on {blows}, and shots on {shots}."),
        Tip("Damage", f"Roll {attack.damage}. On a 12 you miss, and they get a free hit."),
    ]


def _spells(it: BasicCharacter) -> Section:
    magic = it.score("magic")
    roll = f"roll {magic}, {percent(task(magic).chance)}" if it.casts else ""
    return Section(
        "spells",
        "Spells",
        [_spell(spell) for spell in it.spells],
        "right",
        spare=2 * (len(it.spells) < it.spell_limit or it.attributes.magic is None),
        cards=True,
        note=f"{roll} · {len(it.spells)} of {it.spell_limit}"
        if roll
        else f"need Magic {tables.MAGIC_FOR_SPELLS}",
        paired=True,
        roll=roll,
        brief=("tag", "text"),
    )


def character(it: BasicCharacter) -> Outline:
    weaknesses = [
        Row(each.id, each.name, each.nature, text=each.description) for each in it.weaknesses
    ]
    equipment = [
        Row(item.id, counted(isolated(item.name), item.quantity), item.place)
        for item in it.equipment
    ]
    attributes = attribute_figures(it, lambda score: f"{percent(task(score).chance)} on 2d6")
    purse = (Row("", it.currency.words(it.balance), "Money"),) if it.balance else ()
    total = BLANK_TRACK if it.hit_points is None else it.hit_points
    return Outline(
        identity=[Figure("Race", it.race), Figure("Occupation", it.occupation)],
        vitals=[
            Figure("Level", str(it.level)),
            Figure("Experience", number(it.xp), f"of {it.next_level_at:,}", "xp"),
        ],
        attributes=attributes,
        brief=attributes,
        sections=[
            Section("skills", "Skills", [_skill(it, skill) for skill in it.skills], "left"),
            Section(
                "weapons",
                "Weapons",
                [_weapon(it, weapon) for weapon in it.weapons],
                "right",
                ("Roll", "Damage", "Range, ft", "Shots"),
                spare=1,
                given=(_unarmed(it),),
            ),
            Section(
                "powers",
                "Abilities and powers",
                [_power(power) for power in it.powers],
                "right",
                spare=3,
                cards=True,
                brief=("tag", "text"),
            ),
            _spells(it),
            Section("weaknesses", "Weaknesses", weaknesses, "left", spare=1, brief=("text",)),
            Section("equipment", "Equipment", equipment, "left", note="and money", given=purse),
        ],
        tracks=[Track("Hit points", total, it.current, "out of action at 0", MARKS["health"])],
        turn=_turn(it),
    )


OUTLINES = {"character": character}
LIKENESSES = {"character": lambda it: ("people", it.occupation, it.race, it.name)}
