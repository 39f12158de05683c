from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Not used: Rollwright has no administrators."

    def run_from_argv(self, argv: list[str]) -> None:
        super().run_from_argv(argv[:2])  # the same answer, whichever of Django's options came

    def handle(self, **options: object) -> None:
        raise CommandError(
            "Rollwright has no administrators. Open the site and start a campaign to be its GM; "
            "`rollwright reset` lets someone back in."
        )
