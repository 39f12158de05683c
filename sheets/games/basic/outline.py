from rules.basic.character import BasicCharacter
from rules.basic.entries import Skill, Weapon
from rules.basic.tables import task
from rules.core.situation import Situation
from sheets.formatting import counted, number, percent
from sheets.outline import Figure, Outline, Row, Section, Track

REMINDER = (
    "Roll 2d6 at or under the score; a skill adds 1. A 2 always succeeds and a 12 always fails."
)
BLANK_TRACK = 36


def _skill(character: BasicCharacter, skill: Skill) -> Row:
    tag = skill.attribute.capitalize() + (", blocks" if skill.blocks else "")
    if getattr(character.attributes, skill.attribute) is None:
        return Row(skill.id, skill.name, tag)
    score = character.skill_score(skill)
    return Row(skill.id, skill.name, tag, str(score), percent(task(score).chance))


def _weapon(character: BasicCharacter, weapon: Weapon) -> Row:
    arm = weapon.arm
    scores = [str(attack.check(Situation()).target) for attack in character.weapon_attacks(weapon)]
    ammunition = str(weapon.load or ("unlimited" if arm.use == "aimed" else ""))
    skill = (f"with {skill.name}" for skill in character.skills if skill.id == weapon.skill)
    return Row(
        weapon.id,
        weapon.name,
        tag=", ".join(filter(None, (weapon.alias, *skill))),
        cells=(", thrown ".join(scores), str(arm.damage), arm.bands, ammunition),
        load=weapon.load or 0,
        left=weapon.left or 0,
    )


def character(it: BasicCharacter) -> Outline:
    skills = [_skill(it, skill) for skill in it.skills]
    powers = [
        Row(
            power.id,
            power.name,
            power.damage and f"{power.damage}, blocked with {power.blocked_by.capitalize()}",
            str(power.rating),
            percent(task(power.rating).chance),
            power.description,
            power.origin,
        )
        for power in it.powers
    ]
    spells = [
        Row(spell.id, spell.name, spell.damage, text=spell.description) for spell in it.spells
    ]
    weaknesses = [
        Row(each.id, each.name, each.nature, text=each.description) for each in it.weaknesses
    ]
    equipment = [
        Row(item.id, counted(item.name, item.quantity), item.place) for item in it.equipment
    ]
    magic = it.score("magic")
    spell_title = f"Spells · Magic {magic}, {percent(task(magic).chance)}" if it.casts else "Spells"
    attributes = [
        Figure(label, number(value), "" if value is None else percent(task(value).chance), slot)
        for slot, label, value in it.attribute_scores()
    ]
    return Outline(
        identity=[Figure("Race", it.race), Figure("Occupation", it.occupation)],
        vitals=[
            Figure("Hit points", number(it.hit_points)),
            Figure("Level", str(it.level)),
            Figure("Experience", number(it.xp), f"next level at {it.next_level_at:,}", "xp"),
        ],
        attributes=attributes,
        brief=attributes,
        sections=[
            Section("skills", "Skills", skills, "left", spare=3),
            Section("powers", "Abilities and powers", powers, "right", spare=4, cards=True),
            Section("weaknesses", "Weaknesses", weaknesses, "left"),
            Section(
                "spells",
                spell_title,
                spells,
                "right",
                spare=2 * (it.casts or it.attributes.magic is None),
                cards=True,
            ),
            Section(
                "weapons",
                "Weapons",
                [_weapon(it, weapon) for weapon in it.weapons],
                "wide",
                ("Roll", "Damage", "Range, ft", "Ammunition"),
            ),
            Section("equipment", "Equipment", equipment, "left", spare=4),
        ],
        tracks=[
            Track("Hit points", it.hit_points or BLANK_TRACK, it.current, "out of action at 0")
        ],
        reminder=REMINDER,
    )


OUTLINES = {"character": character}
