"""A character of Basic Sci-Fi."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.core.building import Limit, Petition, Remark, Score
from rules.core.changes import Change
from rules.core.checks import Check, Offer
from rules.core.combat import Attack
from rules.core.direction import dotted
from rules.core.document import Document
from rules.core.fields import Count, Flag, Line, Listed, Model, Points, Whole, Word
from rules.core.money import Balance
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.core.table import Table
from rules.core.trackers import State, clamp
from rules.scifi import advancement, tables
from rules.scifi.attack import ScifiAttack
from rules.scifi.entries import (
    WORN,
    Advance,
    Choice,
    HitDie,
    Item,
    PointSpent,
    PointTakenBack,
    Skill,
    Weapon,
    in_credits,
)
from rules.scifi.gear import HasGear
from rules.scifi.house import ScifiRules
from rules.scifi.ideas import ROLES
from rules.scifi.tables import ARMOUR, ATTRIBUTES, SAVES, SHIELD, SKILLS, Armour, Attribute

MOST_XP = 100_000_000

Rolled = Annotated[int, Field(ge=3, le=18), Whole] | None
Bought = Annotated[int, Field(ge=0, le=20), Whole]


class ScifiAttributes(Model):
    strength: Rolled
    intelligence: Rolled
    wisdom: Rolled
    dexterity: Rolled
    constitution: Rolled
    charisma: Rolled


class ScifiCharacter(HasGear, Document):
    noun = "character"
    lists = ("skills", "weapons", "equipment")
    earned = ("adventures", "xp")
    level_step = "advancement"
    set_by_gm = ("own_hit_points",)
    rolled = ("attributes", "hit_die", "starting_credits")
    reserved = (
        *ATTRIBUTES,
        *SAVES,
        *WORN,
        "unarmed",
        "hit_die",
        "starting_credits",
        r"level_\d{1,3}",
    )
    references = ("skill",)
    choices = {
        "armour": {key: armour.name for key, armour in ARMOUR.items()},
        "shield": {True: "Carries a shield", False: "Carries no shield"},
        "armour_loot": {True: "The armour was loot", False: "The armour was bought"},
    }

    game: Literal["scifi"] = "scifi"
    kind: Literal["character"] = "character"
    rules: ScifiRules = ScifiRules()
    role: Line = ""
    attributes: ScifiAttributes
    hit_die: HitDie | None
    own_hit_points: Count | None = Field(None, title="Its own hit points")
    ranged_points: Bought = 0
    close_points: Bought = Field(0, title="Close Quarters points")
    armour: Annotated[Armour, Word] = "none"
    armour_name: Line = Field("", title="Armour’s name")
    shield: Flag = False
    armour_loot: Flag = Field(False, title="Armour was loot")
    starting_credits: Points | None = None
    earned_credits: Balance = Field(0, title="Credits earned since")
    adventures: Points = Field(0, title="Adventures completed")
    xp: Annotated[int, Field(ge=0, le=MOST_XP), Whole] = Field(0, title="Experience points")
    levels: Annotated[tuple[Advance, ...], Listed] = ()
    skills: Annotated[tuple[Skill, ...], Listed] = ()
    weapons: Annotated[tuple[Weapon, ...], Listed] = ()
    equipment: Annotated[tuple[Item, ...], Listed] = ()

    @classmethod
    def blank(cls) -> Self:
        return cls.build(name="", attributes=dict.fromkeys(ATTRIBUTES), hit_die=None)

    def score(self, attribute: Attribute) -> int:
        """An attribute that is not rolled yet counts as average."""
        return getattr(self.attributes, attribute) or 10

    def adjustment(self, attribute: Attribute) -> int:
        return tables.adjustment(self.score(attribute))

    def bought(self, choice: Choice, skill: str = "") -> int:
        return sum(level.choice == choice and level.skill == skill for level in self.levels)

    @property
    def hit_points(self) -> int | None:
        first = self.own_hit_points or (self.hit_die and self.gain(self.hit_die))
        return first and first + sum(self.gain(level.roll) for level in self.levels if level.roll)

    def gain(self, hit_die: int) -> int:
        return max(1, hit_die + self.adjustment("constitution"))

    @property
    def state(self) -> State:
        if self.current is None or self.current > 0:
            return State.STANDING
        return State.DOWN if self.current == 0 else State.DEAD

    @property
    def saves(self) -> dict[str, int]:
        return {name: 10 + self.adjustment(attribute) for name, attribute in SAVES.items()}

    @property
    def defence(self) -> int:
        base = self.saves["reflex"] if self.rules.defence == "reflex" else 10
        return base + ARMOUR[self.armour].bonus + SHIELD.bonus * self.shield

    @property
    def ranged(self) -> int:
        return self.ranged_points + self.bought("ranged") + self.adjustment("dexterity")

    @property
    def close(self) -> int:
        return self.close_points + self.bought("close") + self.adjustment("strength")

    def skill_score(self, skill: Skill) -> int:
        return min(tables.HIGHEST_SKILL, self._uncapped_score(skill))

    def _uncapped_score(self, skill: Skill) -> int:
        return self.score(skill.attribute) + self.bought("raise_skill", skill.id)

    def skill_line(self, skill: Skill) -> str:
        score = self.skill_score(skill)
        return (
            skill.listed.line.format(score=score, swim=score * tables.SWIM_METRES)
            if skill.listed
            else ""
        )

    @property
    def extra_skills(self) -> int:
        return max(0, self.adjustment("intelligence"))

    @property
    def starting_skills(self) -> int:
        return sum(not self.bought("new_skill", skill.id) for skill in self.skills)

    @property
    def points_spent(self) -> int:
        """Of the starting three. Intelligence's extras pay for skills first."""
        paid_skills = max(0, self.starting_skills - self.extra_skills)
        return self.ranged_points + self.close_points + paid_skills

    @property
    def points_left(self) -> int:
        return tables.STARTING_POINTS - self.points_spent

    @property
    def extras_left(self) -> int:
        return max(0, self.extra_skills - self.starting_skills)

    def haggling(self, situation: Situation) -> Offer:
        check = tables.skill_roll(self.score_in("Bargain") + situation.ease)
        return Offer("bargain", "Skills", "Bargain", check)

    @property
    def level(self) -> int:
        if self.rules.advancement == "adventures":
            return advancement.level_by_adventures(self.adventures)
        return advancement.level_by_experience(self.xp)

    @property
    def progress(self) -> tuple[int, int, str]:
        """What it has, what the next level takes, and of what."""
        if self.rules.advancement == "adventures":
            return self.adventures, advancement.adventures_for(self.level + 1), "adventures"
        return self.xp, advancement.experience_for(self.level + 1), "experience"

    @property
    def experience_field(self) -> str:
        return "adventures" if self.rules.advancement == "adventures" else "xp"

    @property
    def level_points(self) -> int:
        return self.level - len(self.levels)

    @property
    def level_to_spend(self) -> int | None:
        """The first level whose point is unspent."""
        return len(self.levels) + 1 if self.level_points > 0 else None

    @property
    def subtitle(self) -> str:
        return dotted(self.role, f"Level {self.level}")

    @property
    def concept(self) -> str:
        return self.role

    @property
    def priorities(self) -> Sequence[str]:
        role = ROLES.get(self.role.capitalize())
        return role.priorities if role else ()

    def ceiling(self, tally: str) -> int:
        return MOST_XP if tally == "xp" else super().ceiling(tally)

    def fiercer(self, steps: int) -> Self:
        """Points go up for a fiercer one. A milder one has none to lose, and loses scores too."""
        points = {
            name: clamp(getattr(self, name) + steps, 20)
            for name in ("ranged_points", "close_points")
        }
        used: tuple[Attribute, ...] = ("strength", "dexterity")
        scores = {name: max(3, self.score(name) + min(0, steps)) for name in used}
        weapons = [each.stronger(int(steps / 2)) for each in self.weapons]
        return self.with_attributes(**scores).edit(**points, weapons=weapons)

    def derived(self) -> dict[str, int | None]:
        figures = {"defence": self.defence, "ranged": self.ranged, "close_quarters": self.close}
        return {
            "hit_points": self.hit_points,
            "level": self.level,
            **self.saves,
            **figures,
            "credits": self.balance if self.has_purse else None,
        }

    def scores(self) -> list[Score]:
        levels = enumerate(self.levels, start=1)
        return [
            *self.attribute_scores(),
            Score("hit_die", "Hit die", self.hit_die),
            Score("starting_credits", "Starting credits", self.starting_credits),
            *(
                Score(advancement.hit_die_slot(n), f"Level {n} hit die", each.roll)
                for n, each in levels
                if each.roll
            ),
        ]

    def validate_change(self, after: Self) -> None:
        titles = [skill.title.casefold() for skill in after.skills]
        for skill in set(after.skills) - set(self.skills):
            if skill.name == "Science" and not skill.field:
                raise Refusal("Science is bought one field at a time. Name the field.", "field")
            if titles.count(skill.title.casefold()) > 1:
                raise Refusal(f"{skill.title} is already on the sheet.", "name")

    def spent_points(self) -> list[PointSpent]:
        """What each level bought."""
        skills = {skill.id: skill.title for skill in self.skills}
        return [
            PointSpent(
                level=level,
                choice=advance.choice,
                skill=skills.get(advance.skill, ""),
                roll=advance.roll,
                gain=self.gain(advance.roll) if advance.roll else 0,
            )
            for level, advance in enumerate(self.levels, start=1)
        ]

    def own_changes(self, before: Self) -> Iterator[Change]:
        same = [old == new for old, new in zip(before.levels, self.levels, strict=False)]
        kept = [*same, False].index(False)
        yield from (PointTakenBack(**vars(point)) for point in before.spent_points()[kept:])
        yield from self.spent_points()[kept:]

    def remove(self, entry_id: str) -> Self:
        for number, level in enumerate(self.levels, start=1):
            if level.skill == entry_id:
                raise Refusal(f"Level {number}’s point went on this skill. Take that back first.")
        return super().remove(entry_id)

    def limits(self, table: Table) -> Iterator[Limit]:
        yield Limit(
            "skills",
            "starting points",
            self.points_spent,
            tables.STARTING_POINTS,
            "Intelligence’s extras buy skills only",
            choices=self.ranged_points + self.close_points + self.starting_skills,
            remedy="Remove a skill or take back an attack point",
        )
        why, remedy = "one for each level reached so far", "Take back the latest level’s point"
        yield Limit("advancement", "level points", len(self.levels), self.level, why, remedy=remedy)
        if table.skills is not None:
            yield Limit(
                "skills", "starting skills", self.starting_skills, table.skills, "the table’s rule"
            )

    def remarks(self) -> Iterator[Remark]:
        todo = (
            ("attributes", "Roll your attributes", not self.is_rolled),
            ("hit_points", "Roll your hit points", self.hit_points is None),
            ("details", "Choose a name", not self.name),
            ("skills", f"Spend {self.points_left} more of your 3 points", self.points_left > 0),
            (
                "skills",
                f"Choose {self.extras_left} more from Intelligence’s skills",
                self.extras_left,
            ),
            ("gear", "Roll your credits", self.starting_credits is None),
            ("advancement", f"Spend level {self.level_to_spend}’s point", self.level_to_spend),
        )
        yield from (Remark(step, text, todo=True) for step, text, due in todo if due)
        if self.balance < 0 and self.starting_credits is not None:
            yield Remark("gear", f"Overspent by {in_credits(-self.balance)}.")
        for skill in self.skills:
            if self._uncapped_score(skill) > tables.HIGHEST_SKILL:
                idle = f"{skill.title} stops at 20, so a point spent on it is idle."
                yield Remark("advancement", idle)

    def petitions(self) -> Iterator[Petition]:
        yield from (skill.petition() for skill in self.skills if not skill.by_the_book)
        yield from (weapon.petition() for weapon in self.weapons if weapon.damage)

    def offers(self, situation: Situation) -> Iterator[Offer]:
        ease = situation.ease
        for name, score in self.saves.items():
            yield Offer(name, "Saves", name.capitalize(), tables.save(score + ease))
        for skill in self.skills:
            yield Offer(
                skill.id, "Skills", skill.title, tables.skill_roll(self.skill_score(skill) + ease)
            )
        if self.rules.untrained == "penalty":
            for attribute in ATTRIBUTES:
                check = tables.skill_roll(self.score(attribute) + tables.UNTRAINED + ease)
                yield Offer(attribute, "Untrained, by attribute", attribute.capitalize(), check)

    def requestable(self) -> dict[str, str]:
        return super().requestable() | dict.fromkeys(SKILLS, "Skills")

    def requested(self, name: str, situation: Situation) -> Check:
        if name in SKILLS:
            return tables.skill_roll(self.score_in(name) + situation.ease)
        return super().requested(name, situation)

    def score_in(self, name: str) -> int:
        """In one of the listed skills, trained or not."""
        if scores := [self.skill_score(skill) for skill in self.skills if skill.name == name]:
            return max(scores)
        if self.rules.untrained == "never":
            raise Refusal(f"{self.title} lacks {name}, and untrained rolls are not allowed here.")
        return self.score(SKILLS[name].attribute) + tables.UNTRAINED

    def weapon_attacks(self, weapon: Weapon) -> Iterator[ScifiAttack]:
        return weapon.attacks(self.close, self.ranged, self.adjustment("strength"))

    def attacks(self) -> list[Attack]:
        fists = tables.UNARMED.plus(self.adjustment("strength"))
        return [
            *(attack for weapon in self.weapons for attack in self.weapon_attacks(weapon)),
            ScifiAttack(
                key="unarmed",
                name="Unarmed",
                damage=fists,
                reach=tables.ARMS_LENGTH,
                bonus=self.close,
            ),
        ]
