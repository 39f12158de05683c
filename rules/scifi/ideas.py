"""Roles, names and gear to suggest. Every list also takes free text."""

from typing import Literal, NamedTuple

from rules.scifi.tables import ATTRIBUTES, WEAPONS, Armour, Attribute


class Role(NamedTuple):
    best: str  # attributes, from the one that gets the highest score
    attack_points: int  # starting points in the attack that its weapon uses
    skills: str  # in the order learned
    armour: Armour
    weapon: str
    tool: str
    line: str  # what it is like to play

    @property
    def priorities(self) -> list[Attribute]:
        return sorted(ATTRIBUTES, key=lambda attribute: self.best.index(attribute[:3]))

    @property
    def attack(self) -> Literal["ranged", "close"]:
        return "ranged" if WEAPONS[self.weapon].use == "aimed" else "close"


def _listed(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


ROLES = {
    "Pilot": Role(
        "dex int con wis cha str",
        1,
        "Pilot Perception Computers Drive Electronics Engineering",
        "spacesuit",
        "pistol",
        "Star charts",
        "Fly anything, and land most of it.",
    ),
    "Marine": Role(
        "dex con str wis int cha",
        2,
        "Survival Climb Perception Hide/sneak Leadership Leap",
        "combat_suit",
        "rifle",
        "Field rations",
        "Wear the armour, and do the shooting.",
    ),
    "Medic": Role(
        "wis int dex con cha str",
        0,
        "Medicine Science Perception Persuasion Computers Survival",
        "vest",
        "pistol",
        "Medical kit",
        "Keep the crew alive, despite their efforts.",
    ),
    "Engineer": Role(
        "int con dex str wis cha",
        0,
        "Engineering Electronics Computers Drive Climb Pilot",
        "spacesuit",
        "mace",
        "Tool belt",
        "Keep the ship flying, by force if need be.",
    ),
    "Scientist": Role(
        "int wis dex con cha str",
        0,
        "Science Computers Perception Electronics Medicine Engineering",
        "spacesuit",
        "pistol",
        "Hand scanner",
        "Work out what it is before it hatches.",
    ),
    "Trader": Role(
        "cha int dex wis con str",
        0,
        "Bargain Persuasion Con Pilot Perception Computers",
        "vest",
        "pistol",
        "Sample case",
        "Buy low, sell high, and leave early.",
    ),
    "Scout": Role(
        "dex con int wis str cha",
        1,
        "Hide/sneak Survival Perception Swim Climb Drive",
        "vest",
        "rifle",
        "Binoculars",
        "Go ahead quietly, and come back with news.",
    ),
    "Captain": Role(
        "cha wis dex int con str",
        1,
        "Leadership Persuasion Pilot Perception Bargain Computers",
        "vest",
        "pistol",
        "Translator",
        "Give the orders, and take the blame.",
    ),
    "Hacker": Role(
        "int dex cha wis con str",
        0,
        "Computers Electronics Con Hide/sneak Perception Drive",
        "vest",
        "pistol",
        "Portable computer",
        "Ask the door nicely, in its own language.",
    ),
    "Brawler": Role(
        "str con dex wis cha int",
        2,
        "Leap Climb Survival Perception Swim Drive",
        "combat_suit",
        "sword",
        "Stimulant patches",
        "Get close, where the guns are no help.",
    ),
    "Smuggler": Role(
        "dex cha int con wis str",
        1,
        "Con Pilot Hide/sneak Bargain Perception Electronics",
        "vest",
        "pistol",
        "Forged papers",
        "Get anything past anyone, for a fee.",
    ),
    "Salvager": Role(
        "con str int dex wis cha",
        1,
        "Survival Engineering Climb Electronics Bargain Perception",
        "spacesuit",
        "war_hammer",
        "Cutting torch",
        "Open dead ships, and hope that they are empty.",
    ),
}
NAMES = _listed("""
    Ada, Bram, Chiara, Dmitri, Esi, Farid, Gita, Hollis, Inari, Joaquim, Kenji, Lior, Mirela,
    Nnamdi, Oona, Pavel, Qiu, Rosa, Sanjay, Thandi, Ulises, Vida, Wiremu, Xia, Yusra, Zeke, Amina,
    Bo, Cormac, Dilys, Emre, Fatou, Gunnar, Hye-jin, Isak, Jun, Kamala, Leandro, Maren, Nayeli, Olu,
    Petra, Rashid, Sigrid, Tane, Valentina, Wanjiku, Yannick
""")
SURNAMES = _listed("""
    Achebe, Brandt, Castellan, Duarte, Eriksen, Fujimoto, Novak, Quill, Rao, Sato, Abadi, Bellamy,
    Cardoso, Diallo, Engel, Ferreira, Gao, Hakimi, Iyer, Jokinen, Kaplan, Larkin, Mwangi, Nakai,
    Ortega, Park, Rahman, Strand, Tanaka, Umarov, Vasquez, Whitaker, Yeoh, Zhou, Antonescu, Boateng,
    Costa, Delacroix, Kealoha, Tran
""")
FIELDS = ("biology", "physics", "geology", "chemistry")
WEAPON_NAMES = {  # by what each counts as
    "pistol": "Pistol",
    "rifle": "Rifle",
    "dagger": "Combat knife",
    "mace": "Stun baton",
    "sword": "Boarding cutlass",
    "war_hammer": "Breaching hammer",
}
GEAR = {
    "Medical kit": 15,
    "Tool belt": 10,
    "Hand scanner": 20,
    "Communicator": 5,
    "Torch": 1,
    "Rope, 15 m": 1,
    "Field rations": 5,
    "Binoculars": 10,
    "Star charts": 5,
    "Sample case": 5,
    "Translator": 15,
    "Portable computer": 20,
    "Stimulant patches": 5,
    "Forged papers": 15,
    "Cutting torch": 10,
    "Breathing mask": 5,
    "Magnetic boots": 10,
    "Hull tape": 1,
    "Distress beacon": 10,
    "Pressure tent": 20,
}
CARGO = {  # credits a cubic ton
    "Water ice": 2,
    "Ore": 5,
    "Grain": 8,
    "Fuel cells": 15,
    "Machine parts": 25,
    "Medical supplies": 40,
    "Electronics": 60,
    "Luxuries": 100,
}

SHIP_NAMES = _listed("""
    Patient Heron, Second Wind, Tin Psalm, Far Errand, Quiet Margin, Last Orders, Paper Comet,
    Borrowed Time, Slight Delay, Honest Mistake, Long Division, Small Mercy, Late Harvest,
    Iron Wren, Fair Warning, Loose Change, Distant Cousin, Morning Post, Salt Lantern, Winter Apple,
    Polite Refusal, Third Attempt, Amber Tern, Narrow Escape, Cold Comfort, Rough Estimate,
    Stubborn Mule, Evening Tide, Glass Meridian, Lucky Button, Known Unknown, Modest Profit,
    Night Ferry, Open Question, Prodigal Aunt, Red Kite, Spare Key, Thin Excuse, Velvet Anvil,
    Wandering Albatross
""")
