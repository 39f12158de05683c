"""A campaign's one box of notes becomes the first page of its journal."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def move_notes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    campaigns = apps.get_model("sheets", "Campaign").objects.using(editor.connection.alias)
    pages = apps.get_model("sheets", "Note").objects.using(editor.connection.alias)
    for campaign in campaigns.exclude(Q(notes="")).iterator():
        pages.create(campaign=campaign, title="Notes", text=vars(campaign)["notes"])


class Migration(migrations.Migration):
    dependencies = [("sheets", "0011_prep_and_journal")]

    operations = [migrations.RunPython(move_notes)]
