"""A character of the Basic RPG System."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.basic import advancement, genres, tables
from rules.basic.entries import Item, Power, Rating, Skill, Spell, Weakness, Weapon
from rules.basic.house import BasicRules, BasicTable, Genre
from rules.basic.situation import NO_SKILL, BasicSituation
from rules.basic.tables import ATTRIBUTES, MAGIC_FOR_SPELLS, SKILL_BONUS, Attribute, task
from rules.core.building import Limit, Petition, Remark, Score
from rules.core.checks import Check, Offer
from rules.core.combat import Attack
from rules.core.dice import parse
from rules.core.direction import dotted
from rules.core.document import Document
from rules.core.fields import Count, Line, Listed, Model, Points, Word
from rules.core.money import Currency, Money
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.core.table import Table
from rules.core.things import Thing
from rules.core.trackers import State


class BasicAttributes(Model):
    strength: Rating | None
    smarts: Rating | None
    dexterity: Rating | None
    stamina: Rating | None
    charisma: Rating | None
    magic: Rating | None


@dataclass(frozen=True, kw_only=True)
class BasicAttack(Attack):
    unit: str = "ft"
    score: int
    blocked_by: Attribute
    weapon: bool = True
    skilled: bool = False  # by the sheet, unless the situation says otherwise
    takes_skill: bool = True  # a power's rating is not an attribute, so no skill adds to it
    usual_distance: int = 0
    skills: frozenset[str] = frozenset()  # that the situation may name

    def check(self, situation: Situation) -> Check:
        skill = BasicSituation.of(situation).skill
        skilled = skill in self.skills or (self.skilled and skill != NO_SKILL)
        return task(self.score + SKILL_BONUS * (skilled and self.takes_skill) + situation.ease)


def _magic_attack(entry: Power | Spell, score: int, blocked_by: Attribute) -> BasicAttack:
    return BasicAttack(
        key=f"{entry.id}-attack",
        name=entry.name,
        damage=parse(entry.damage),
        reach=None,
        score=score,
        blocked_by=blocked_by,
        weapon=False,
        takes_skill=isinstance(entry, Spell),
    )


class BasicCharacter(Document):
    noun = "character"
    lists = ("skills", "powers", "weaknesses", "spells", "weapons", "equipment")
    earned = ("xp",)
    level_step = "spells"
    set_by_gm = ("own_hit_points",)
    rolled = ("attributes",)
    reserved = (*ATTRIBUTES, "unarmed", NO_SKILL)
    references = ("skill",)
    currency, purse = Currency.DOLLARS, "dollars"
    holds = {"weapons": Weapon, "equipment": Item}

    game: Literal["basic"] = "basic"
    kind: Literal["character"] = "character"
    rules: BasicRules = BasicRules()
    genre: Annotated[Genre, Word] = Field("fantasy", title="Look")
    race: Line = ""
    occupation: Line = ""
    attributes: BasicAttributes
    own_hit_points: Count | None = Field(None, title="Its own hit points")
    xp: Points = Field(0, title="Experience points")
    dollars: Money = 0
    skills: Annotated[tuple[Skill, ...], Listed] = ()
    powers: Annotated[tuple[Power, ...], Listed] = ()
    weaknesses: Annotated[tuple[Weakness, ...], Listed] = ()
    spells: Annotated[tuple[Spell, ...], Listed] = ()
    weapons: Annotated[tuple[Weapon, ...], Listed] = ()
    equipment: Annotated[tuple[Item, ...], Listed] = ()

    @classmethod
    def blank(cls) -> Self:
        return cls.build(name="", attributes=dict.fromkeys(ATTRIBUTES))

    @classmethod
    @cache
    def wares(cls) -> Mapping[str, Sequence[Thing]]:
        rows = tables.WEAPONS.items()
        return {"Weapons": [Weapon.build(name=arm.name, counts_as=key) for key, arm in rows]}

    def score(self, attribute: Attribute) -> int:
        return getattr(self.attributes, attribute) or 0

    def skill_score(self, skill: Skill) -> int:
        return self.score(skill.attribute) + SKILL_BONUS

    @property
    def hit_points(self) -> int | None:
        parts = (self.attributes.strength, self.attributes.dexterity, self.attributes.stamina)
        return self.own_hit_points or (None if None in parts else sum(filter(None, parts)))

    @property
    def state(self) -> State:
        return State.OUT if self.current is not None and self.current <= 0 else State.STANDING

    @property
    def level(self) -> int:
        return advancement.level(self.xp)

    @property
    def next_level_at(self) -> int:
        return advancement.first_point(self.level + 1)

    @property
    def progress(self) -> tuple[int, int]:
        """The points that it has towards its next level, and how many that takes."""
        start = advancement.first_point(self.level)
        return self.xp - start, self.next_level_at - start

    @property
    def casts(self) -> bool:
        return self.score("magic") >= MAGIC_FOR_SPELLS

    @property
    def spell_limit(self) -> int:
        return self.score("smarts") + self.level - 1 if self.casts else 0

    @property
    def subtitle(self) -> str:
        return dotted(self.race, self.occupation, f"Level {self.level}")

    @property
    def look(self) -> str:
        return self.genre

    @property
    def concept(self) -> str:
        return self.occupation

    @property
    def priorities(self) -> Sequence[str]:
        found = genres.occupation(self.occupation, self.genre)
        return (found[1].suits,) if found else ()

    def under(self, table: Table) -> Self:
        assert isinstance(table, BasicTable)
        ruled = super().under(table)
        return ruled.edit(genre=table.genre) if table.genre not in ("", self.genre) else ruled

    def fiercer(self, steps: int) -> Self:
        """No score is raised past 9, as it blocks too, and would make the fight drag."""

        def moved(score: int) -> int:
            return max(2, min(score + steps - bonus, max(score, 9)))

        bonus = steps // 2
        powers = [
            each.edit(rating=moved(each.rating), damage=str(parse(each.damage).stronger(bonus)))
            if each.damage
            else each
            for each in self.powers
        ]
        used = {"dexterity" if each.arm.use == "aimed" else "strength" for each in self.weapons}
        return self.with_attributes(
            **{name: moved(getattr(self.attributes, name) or 0) for name in used}
        ).edit(
            own_hit_points=self.hit_points,
            weapons=[each.stronger(bonus) for each in self.weapons],
            powers=powers,
        )

    def derived(self) -> dict[str, int | None]:
        return {"hit_points": self.hit_points, "level": self.level, "spell_limit": self.spell_limit}

    def scores(self) -> list[Score]:
        return self.attribute_scores() + [Score(p.id, p.name, p.rating) for p in self.powers]

    def trackers(self) -> dict[str, int]:
        return super().trackers() | {f"{w.id}.spent": w.spent for w in self.weapons}

    def remove(self, entry_id: str) -> Self:
        after = super().remove(entry_id)
        weapons = [w.edit(skill="") if w.skill == entry_id else w for w in after.weapons]
        return after.edit(weapons=weapons)

    def limits(self, table: Table) -> Iterator[Limit]:
        assert isinstance(table, BasicTable)
        why = "Smarts + level − 1" if self.casts else f"spells need Magic {MAGIC_FOR_SPELLS}"
        yield Limit("spells", "spells", len(self.spells), self.spell_limit, why)
        for field, most in (("powers", table.powers), ("skills", table.skills)):
            if most is not None:
                yield Limit(field, field, len(getattr(self, field)), most, "the table’s rule")

    def remarks(self) -> Iterator[Remark]:
        scores = self.attribute_scores()
        if not self.is_rolled:
            yield Remark("attributes", "Roll your attributes", todo=True)
        if not self.name:
            yield Remark("details", "Choose a name", todo=True)
        if not self.skills:
            yield Remark("skills", "Learn a skill", todo=True)
        for power in self.powers:
            if not power.origin:
                yield Remark("powers", f"Tell how you got {power.name}", todo=True, entry=power.id)
        if (free := self.spell_limit - len(self.spells)) > 0:
            yield Remark("spells", f"Choose {free} more spell{'s' * (free > 1)}", todo=True)
        for score in self.scores():
            if score.value is not None and score.value not in tables.USUAL_SCORES:
                step = "attributes" if score in scores else "powers"
                yield Remark(step, f"{score.label} is {score.value}, outside what 2d6 can roll.")

    def petitions(self) -> Iterator[Petition]:
        special = (weapon for weapon in self.weapons if weapon.damage or weapon.arm.experimental)
        entries: tuple[Power | Spell | Weapon, ...] = (*self.powers, *self.spells, *special)
        for entry in entries:
            yield entry.petition()

    def offers(self, situation: Situation) -> Iterator[Offer]:
        ease, chosen = situation.ease, BasicSituation.of(situation).skill
        helped = ease + SKILL_BONUS * any(skill.id == chosen for skill in self.skills)
        for name, label, value in self.attribute_scores():
            if value is not None:
                yield Offer(name, "Attributes", label, task(value + helped))
        for skill in self.skills:
            yield Offer(skill.id, "Skills", skill.name, task(self.skill_score(skill) + ease))
        for power in self.powers:
            yield Offer(power.id, "Powers", power.name, task(power.rating + ease))
        for spell in self.spells if self.casts else ():
            yield Offer(spell.id, "Spells", spell.name, task(self.score("magic") + helped))

    def haggling(self, situation: Situation) -> Offer:
        if self.attributes.charisma is None:
            raise Refusal(f"Haggling takes Charisma, which {self.title} has not rolled yet.")
        helping = (s for s in self.skills if any(w in s.name.casefold() for w in tables.HAGGLING))
        skill = next(helping, None)
        check = task(self.score("charisma") + SKILL_BONUS * bool(skill) + situation.ease)
        return Offer("charisma", "Attributes", skill.name if skill else "Charisma", check)

    def block(self, attribute: Attribute, ruled: str, situation: Situation) -> Check:
        return task(self.block_score(attribute, ruled) + situation.ease)

    def block_score(self, attribute: Attribute, ruled: str = "") -> int:
        """The GM may have ruled on whether a skill helps."""
        fits = any(skill.blocks and skill.attribute == attribute for skill in self.skills)
        return self.score(attribute) + SKILL_BONUS * (ruled == "skilled" if ruled else fits)

    def weapon_attacks(self, weapon: Weapon) -> Iterator[BasicAttack]:
        arm, skilled = weapon.arm, any(skill.id == weapon.skill for skill in self.skills)
        if arm.use != "aimed":
            yield BasicAttack(
                key=weapon.id,
                name=weapon.name,
                damage=arm.damage,
                reach=tables.ARMS_LENGTH,
                score=self.score("strength"),
                blocked_by="strength",
                skilled=skilled,
            )
        if arm.ranges:
            key, name = weapon.at_range
            yield BasicAttack(
                key=key,
                name=name,
                damage=arm.damage,
                reach=arm.ranges[-1],
                usual_distance=arm.ranges[0],
                score=self.score("dexterity"),
                blocked_by="dexterity",
                skilled=skilled,
                ammunition=f"{weapon.id}.spent" if weapon.load else "",
                shots=weapon.left,
            )

    def attacks(self) -> list[Attack]:
        attacks = [each for w in self.weapons for each in self.weapon_attacks(w)]
        attacks += [_magic_attack(p, p.rating, p.blocked_by) for p in self.powers if p.damage]
        if self.casts:
            magic = self.score("magic")
            attacks += [_magic_attack(s, magic, "magic") for s in self.spells if s.damage]
        unarmed = BasicAttack(
            key="unarmed",
            name="Unarmed",
            damage=tables.UNARMED,
            reach=tables.ARMS_LENGTH,
            score=self.score("strength"),
            blocked_by="strength",
        )
        skills = frozenset(skill.id for skill in self.skills)
        return [replace(attack, skills=skills) for attack in (*attacks, unarmed)]
