"""Whole characters and vessels in one click."""

from functools import partial
from itertools import cycle

from rules.core.dealing import Dealer, Made, Part, always, fill
from rules.core.game import Recipe
from rules.scifi import advancement, levels, tables
from rules.scifi.bestiary import BESTIARY
from rules.scifi.character import ScifiCharacter
from rules.scifi.entries import Advance, Item, Skill, Weapon
from rules.scifi.ideas import FIELDS, GEAR, NAMES, ROLES, SHIP_NAMES, SURNAMES, WEAPON_NAMES, Role
from rules.scifi.vehicle import Vehicle

# Those of the bestiary's vessels that a player is offered.
VESSELS = (
    "bike", "car", "shuttle", "fighter", "starship", "corvette", "cruiser", "dreadnought", "station"
)  # fmt: skip


def _role_of(character: ScifiCharacter) -> Role:
    """For a role of the player's own, the one that suits the scores best."""
    suited = max(ROLES.values(), key=lambda role: character.score(role.priorities[0]))
    return ROLES.get(character.role.capitalize(), suited)


def _name(character: ScifiCharacter, dealer: Dealer) -> ScifiCharacter:
    return character.edit(name=character.name or dealer.name(NAMES, SURNAMES))


def _role(character: ScifiCharacter, dealer: Dealer) -> ScifiCharacter:
    """One that fights as the character already does."""
    attacks = {name for name in ("ranged", "close") if getattr(character, f"{name}_points")}
    attacks |= {"ranged" if each.arm.use == "aimed" else "close" for each in character.weapons}
    role = max(dealer.shuffled(ROLES), key=lambda name: ROLES[name].attack in attacks)
    return character.edit(role=character.role or role)


def _attributes(character: ScifiCharacter, dealer: Dealer) -> ScifiCharacter:
    if not character.has_an_attribute:
        scores = dealer.attributes(character, dealer.table.methods[-1])
        character = character.with_attributes(**scores)
    return character.edit(hit_die=character.hit_die or dealer.roll("hit_die", tables.HIT_DICE[1]))


def _skills(character: ScifiCharacter, dealer: Dealer) -> ScifiCharacter:
    """Every point that is left goes on the role's skills, or on the attack that its weapon uses."""
    role, known = _role_of(character), {skill.name for skill in character.skills}
    points = f"{role.attack}_points"
    unlearned = [
        Skill.build(name=name, field=dealer.shuffled(FIELDS)[0] if name == "Science" else "")
        for name in role.skills.split()[: dealer.table.skills]
        if name not in known
    ]
    if not character.points_spent:
        character = character.edit(**{points: role.attack_points})
    while unlearned and max(0, character.points_left) + character.extras_left:
        character = character.add("skills", unlearned.pop(0))
    spare = max(0, character.points_left)
    character = character.edit(**{points: getattr(character, points) + spare})
    return _levelled(character, role, unlearned, dealer)


def _levelled(
    character: ScifiCharacter, role: Role, unlearned: list[Skill], dealer: Dealer
) -> ScifiCharacter:
    unspent = range(len(character.levels) + 1, character.level + 1)
    for level, wish in zip(unspent, cycle(("hit_points", "raise", "attack", "learn"))):
        low = [s for s in character.skills if character.skill_score(s) < tables.HIGHEST_SKILL]
        if wish == "learn" and unlearned:
            character = levels.learn(character, level, unlearned.pop(0))
            continue
        if wish == "raise" and low:
            advance = Advance(choice="raise_skill", skill=low[0].id)
        elif wish == "attack":
            advance = Advance(choice=role.attack)
        else:
            roll = dealer.roll(advancement.hit_die_slot(level), tables.HIT_DICE[0])
            advance = Advance(choice="hit_points", roll=roll)
        character = levels.spend(character, level, advance)
    return character


def _gear(character: ScifiCharacter, dealer: Dealer) -> ScifiCharacter:
    """Buy in order of need, skipping whatever the credits do not cover."""
    role = _role_of(character)
    if character.starting_credits is None:
        character = character.edit(starting_credits=dealer.roll("starting_credits", tables.CREDITS))
    armed = character.add(
        "weapons", Weapon.build(name=WEAPON_NAMES[role.weapon], counts_as=role.weapon)
    )
    if not character.weapons and armed.balance >= 0:
        character = armed
    for armour in (role.armour, "vest"):
        if character.armour == "none" and (dressed := character.edit(armour=armour)).balance >= 0:
            character = dressed
    owned = {item.name for item in character.equipment}
    for item in (role.tool, "Communicator", "Torch"):
        if item not in owned and GEAR[item] <= character.balance:
            character = character.add("equipment", Item(name=item, cost=GEAR[item]))
    return character


def _vessel_name(vehicle: Vehicle, dealer: Dealer) -> Vehicle:
    return vehicle.edit(name=vehicle.name or dealer.name(SHIP_NAMES))


BOUGHT = (*ScifiCharacter.outfit, *ScifiCharacter.holds)
SKILLS = Part(
    "skills",
    "Points and skills",
    ("ranged_points", "close_points", "levels", "skills"),
    _skills,
    rolls=lambda character: character.level > 0,
    rests_on="attributes",
)
PARTS = {
    "character": (
        Part("name", "Name", ("name",), _name, offer="Choose a name for me"),
        Part("concept", "Role", ("role",), _role),
        Part("attributes", "Attributes", ("attributes", "hit_die"), _attributes, rolls=always),
        SKILLS,
        Part("gear", "Credits and gear", ("starting_credits", *BOUGHT), _gear, rolls=always),
    ),
    "vehicle": (Part("name", "Name", ("name",), _vessel_name, offer="Choose a name for me"),),
}
CONCEPTS = {name: role.line for name, role in ROLES.items()}


def begin(look: str, role: str, dealer: Dealer) -> Made:
    """With the role's three points spent, and nothing rolled."""
    return fill(ScifiCharacter.blank().edit(role=role), (SKILLS,) if role else (), dealer)


def surprise(role: str, dealer: Dealer, level: int) -> Made:
    character = ScifiCharacter.blank().edit(
        role=role,
        adventures=advancement.adventures_for(level),
        xp=advancement.experience_for(level),
    )
    return fill(character, PARTS["character"], dealer)


def vessel(key: str, dealer: Dealer, level: int) -> Made:
    """One of that class, with a name of its own and no story yet."""
    named = {"name": dealer.name(SHIP_NAMES), "description": "", "emblem": ""}
    return Made(BESTIARY[key].document.edit(**named))


def _vessel_recipe(key: str) -> Recipe:
    figures = BESTIARY[key].figures
    label = f"{figures['name']}, {figures['length']:,} m"
    return Recipe(label, "Vessel", "vehicle", partial(vessel, key), playable=key in VESSELS)


RECIPES = (
    {"scifi": Recipe("Any", "Role", "character", partial(surprise, ""))}
    | {name.lower(): Recipe(name, "Role", "character", partial(surprise, name)) for name in ROLES}
    | {key: Recipe.of(beast) for key, beast in BESTIARY.items() if beast.sort != "vessel"}
    | {key: _vessel_recipe(key) for key in VESSELS}
    | {key: _vessel_recipe(key) for key, beast in BESTIARY.items() if beast.sort == "vessel"}
)
