from rules.core.game import CONDITIONS, Ruling

RULINGS = (
    Ruling(
        "attributes",
        "Attributes are rolled in order, unless a campaign allows arranging them.",
        "The book rolls for each attribute and never mentions swapping.",
    ),
    Ruling(
        "hit-points",
        "Dexterity counts once towards hit points.",
        "One copy of the book doubles many words, this one among them; the published text has it once.",
    ),
    Ruling(
        "hit-points",
        "At 0 or less a character is out of action. Healing is entered by hand, up to the maximum.",
        "The book gives no rule for death or recovery, so both are the GM’s.",
    ),
    Ruling(
        "tasks",
        "The GM may move a score up or down for difficulty.",
        "Without it, every task would be equally hard.",
    ),
    Ruling(
        "skills",
        "One skill counts on a roll, blocks included.",
        "Stacked skills would soon make 2d6 certain.",
    ),
    Ruling(
        "skills",
        "A skill has a usual attribute, but may be used with another.",
        "The book adds it to whichever attribute the task calls for.",
    ),
    Ruling(
        "skills",
        "A skill never adds to hit points or towards Magic 10.",
        "It helps a task; it does not change the attribute.",
    ),
    Ruling(
        "powers",
        "A power’s 2d6 is its rating, rolled once. Using the power is a task against that rating.",
        "It is the same wording that gives each attribute its score.",
    ),
    Ruling(
        "magic",
        "The GM clears spells, as with powers. A power or a spell may carry damage dice.",
        "A spell can copy any power, so it can upset a campaign just as easily.",
    ),
    Ruling(
        "weapons",
        "Lasers, whatever counts as one, and weapons with figures of their own need the GM’s approval.",
        "Lasers must be given or found, and only the GM adds to the list.",
    ),
    Ruling("weapons", "Halving a d6 for 1d3 rounds up.", "That gives 1, 2 and 3 equally often."),
    Ruling(
        "weapons",
        "Ammunition is shots in one load, chosen within the listed range.",
        "A bow’s 1 and a pistol’s 6–12 only make sense as a load.",
    ),
    Ruling(
        "combat",
        "Reloading costs no turn: anyone may reload and shoot at once.",
        "The book lists ammunition, and gives no time for reloading.",
    ),
    Ruling(
        "weapons",
        "Range bands give no modifier, and nothing hits beyond long range. A hand weapon reaches 5 feet.",
        "The book lists the bands and attaches nothing to them.",
    ),
    Ruling(
        "weapons",
        "An unarmed blow does 1d3, and there is no armour.",
        "Neither is listed; 1d3 is the weakest weapon.",
    ),
    Ruling("combat", "A thrown knife or spear uses Dexterity.", "It is aimed."),
    Ruling(
        "weapons",
        "Starting kit is free, and the GM gives any starting money. In play, a weapon costs the least of its range unless the GM asks for more, and lasers are not for sale.",
        "The book has prices, but no starting sum.",
    ),
    Ruling(
        "equipment",
        "A thing sells for half of what it cost, and free kit at whatever the GM names. In a campaign, only the GM makes money.",
        "At half price, no round of trades gains anything unless the GM says so.",
    ),
    Ruling(
        "equipment",
        "Haggling is a Charisma task, helped by a skill such as Haggling or Fast talk. A success is worth a tenth of the price, and there is one try at each thing in an adventure.",
        "The book leaves tasks to the GM, who may always name another price.",
    ),
    Ruling(
        "combat",
        "The defender blocks with the attribute of the attack, and a skill if one fits.",
        "The book’s example sets Strength against Strength, and swaps in Dexterity or Magic for other attacks.",
    ),
    Ruling(
        "combat",
        "Someone who is out of action cannot block or strike back.",
        "They can take no action at all.",
    ),
    Ruling(
        "combat",
        "An attacking power rolls its rating, and names the attribute that blocks it.",
        "The defender has no matching rating to roll.",
    ),
    Ruling(
        "combat",
        "A free hit costs no turn and needs a weapon that reaches. The hardest-hitting one is used, and a shot with no distance given is at its short range.",
        "A sword cannot punish a rifle shot missed at 200 feet.",
    ),
    Ruling(
        "combat",
        "Sides take turns if the table likes, the lower 2d6 starting. It is never enforced.",
        "The book has no turn order.",
    ),
    Ruling(
        "combat",
        "A player rolls their own block, and the GM may roll it for them. NPCs block at once.",
        "The defender rolls in the book’s example, and nobody should have to wait for an empty chair.",
    ),
    CONDITIONS,
)
