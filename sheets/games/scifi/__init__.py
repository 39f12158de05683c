from sheets.games.kit import Builder, Kit, Step
from sheets.games.scifi import character, play, vehicle

KIT = Kit(
    builders={
        "character": Builder(
            steps=(
                Step("attributes", "Attributes", "attributes"),
                Step("details", "Details", "attributes"),
                Step("skills", "Points and skills", "points", (character.SkillForm,), shelved=True),
                Step(
                    "gear",
                    "Gear",
                    "gear",
                    (character.ScifiWeaponForm, character.ItemForm),
                    shelved=True,
                ),
                Step("advancement", "Level", "advancement"),
            ),
            forms=character.FORMS,
            play=(play.UseOn, play.Rest, play.Storm),
        ),
        "vehicle": Builder(
            steps=(
                Step("hull", "Hull", "vehicles"),
                Step("details", "Details", "vehicles"),
                Step("weapons", "Weapons", "vessel-combat", (vehicle.MountForm,)),
                Step("crew", "Crew", "vessel-combat", (vehicle.StationForm,)),
                Step("cargo", "Cargo", "vehicles", (vehicle.CargoForm,)),
            ),
            forms=vehicle.FORMS,
            play=(play.WearShields, play.RestoreShields),
        ),
    },
    strike=play.ScifiStrike,
    end_adventure=play.ScifiEnding,
)
