from rules.core.game import CONDITIONS, Ruling

RULINGS = (
    Ruling(
        "hit-points",
        "Each hit die gives at least 1 hit point, Constitution included.",
        "Otherwise a character could start dead, or lose hit points by gaining a level.",
    ),
    Ruling(
        "hit-points",
        "At exactly 0 a character is down, but can be treated.",
        "The book only says that below 0 is dead.",
    ),
    Ruling(
        "points",
        "Points may stack on one attack. Intelligence’s extras buy skills only, and low Intelligence takes nothing away.",
        "The book grants a skill for each +1, and names no penalty.",
    ),
    Ruling(
        "points",
        "Skills cannot be raised at creation.",
        "Raising one is listed only under advancement.",
    ),
    Ruling(
        "skills",
        "In a campaign, an unlisted skill or a changed attribute needs the GM’s approval.",
        "The book has player and GM agree on the attribute.",
    ),
    Ruling("skills", "Science is bought once for each field.", "The skill covers a single field."),
    Ruling(
        "skills",
        "Medicine heals up to the maximum.",
        "It restores hit points; it does not add them.",
    ),
    Ruling(
        "skills",
        "Shelter is rolled at hours 0, 6, 12 and 18 of a storm, and a success ends the loss.",
        "The book retests every six hours, and a storm lasts 24 at most.",
    ),
    Ruling(
        "attacks",
        "A total that ties a character’s defence hits.",
        "The book borrows the later D&D target number, which a tie meets; only vehicles ask for higher.",
    ),
    Ruling(
        "attacks",
        "Tied initiative is rolled again.",
        "One side then always acts first, which a shared screen can show.",
    ),
    Ruling(
        "gear",
        "Ranges are in metres, at 3 m to 10 feet. A hand weapon reaches 2 m.",
        "Everything else in this game is metric.",
    ),
    Ruling(
        "gear",
        "A credit is a gold piece. While a character is being made, overspending is only noted, and what is put back is refunded.",
        "That keeps the Basic D&D price list, and leaves debts to the GM.",
    ),
    Ruling(
        "gear",
        "In play, only buying, selling, giving and awards move credits. A thing sells for half its price, and the prices of gear and cargo are ours. In a campaign, only the GM makes money.",
        "The book has no shops. At half price, no round of trades gains anything unless the GM says so.",
    ),
    Ruling(
        "gear",
        "A success at Bargain is worth a tenth of the price, and the GM may name a better one. There is one try at each thing in an adventure.",
        "The book gives no figure.",
    ),
    Ruling(
        "gear",
        "In a campaign, a weapon with figures of its own needs the GM’s approval.",
        "The book keeps to the listed weapons.",
    ),
    Ruling(
        "advancement",
        "By experience, level 1 comes with the first award, and later levels follow the fighter’s table.",
        "The book starts at level 0, which Basic D&D lacks, and has no classes.",
    ),
    Ruling(
        "advancement",
        "A level’s 1d8 of hit points adds Constitution’s adjustment.",
        "The first hit die does, as every hit die does in Basic D&D.",
    ),
    Ruling(
        "vehicles",
        "A vehicle is disabled at 0 hit points, and repairs are entered by hand.",
        "The book gives no rule for wrecks or repairs.",
    ),
    Ruling("vehicles", "The least crew is rounded up.", "The book’s 5 m car has a driver."),
    Ruling(
        "vehicles",
        "A vehicle of exactly 10 m holds 1 cubic ton.",
        "The book covers under 10 m and over it, but not 10 m itself.",
    ),
    Ruling(
        "vessel-combat",
        "A gunner adds their Ranged bonus and Dexterity’s adjustment.",
        "A ship’s weapon is aimed like any other.",
    ),
    Ruling(
        "vessel-combat",
        "One person fires one weapon a round.",
        "Otherwise a pilot would make gunners pointless.",
    ),
    Ruling(
        "vessel-combat",
        "The GM restores shields.",
        "The book wears them down and never says when they recover.",
    ),
    Ruling(
        "skills",
        "Leadership is rolled once a round. On a success, its player chooses that round’s targets for up to its score in allied NPCs.",
        "The book says how many it directs, and not what directing does.",
    ),
    Ruling(
        "vessel-combat",
        "Crew start a fight aboard, at their usual posts, and the rest of their side as passengers. Whoever falls leaves their post.",
        "A ship is not caught in space with its crew outside.",
    ),
    Ruling(
        "vessel-combat",
        "Those aboard cannot be targeted from outside, and a vessel aims at vessels unless its gunner chooses otherwise.",
        "At ten times the damage, a hull would otherwise protect nobody.",
    ),
    Ruling(
        "vessel-combat",
        "Boarders fight as on foot, and no vessel fires into itself.",
        "Its weapons point outwards.",
    ),
    CONDITIONS,
)
