from sheets.games.basic import forms, play
from sheets.games.kit import Builder, Kit, Step

KIT = Kit(
    builders={
        "character": Builder(
            steps=(
                Step("attributes", "Attributes", "attributes"),
                Step("details", "Details", "attributes"),
                Step("skills", "Skills", "skills", (forms.SkillForm,), shelved=True),
                Step("powers", "Powers", "powers", (forms.PowerForm,), shelved=True),
                Step("weaknesses", "Weaknesses", "weaknesses", (forms.WeaknessForm,)),
                Step("spells", "Spells", "magic", (forms.SpellForm,), shelved=True),
                Step("weapons", "Weapons", "weapons", (forms.BasicWeaponForm,), shelved=True),
                Step("equipment", "Equipment", "equipment", (forms.ItemForm,)),
                Step("advancement", "Level", "experience"),
            ),
            forms=(
                forms.Details,
                forms.Genre,
                forms.OwnHitPoints,
                forms.Experience,
                forms.StartingKit,
            ),
        )
    },
    strike=play.BasicStrike,
    end_adventure=play.BasicEnding,
)
