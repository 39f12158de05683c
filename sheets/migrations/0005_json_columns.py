from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from sheets.models.base import CompactEncoder

FOLDERS = [("", "Sheets"), ("archive", "Archive"), ("trash", "Trash")]


def to_json(model: str, old: str, new: str, **options: Any) -> list[Any]:
    return [
        migrations.RenameField(model, old, new),
        migrations.AlterField(model, new, models.JSONField(encoder=CompactEncoder, **options)),
    ]


class Migration(migrations.Migration):
    dependencies = [("sheets", "0004_approvals_follow_ids")]

    operations = [
        migrations.RenameField("campaign", "pulse", "version"),
        *to_json("campaign", "table_json", "table_data", default=dict),
        migrations.RemoveField("seat", "waiting"),
        migrations.RenameField("sheet", "pulse", "version"),
        migrations.RemoveField("sheet", "gm_waiting"),
        migrations.RemoveField("sheet", "owner_waiting"),
        *to_json("sheet", "document_json", "build_data"),
        *to_json("sheet", "provenance_json", "provenance_data", default=dict),
        *to_json("sheet", "approvals_json", "approvals_data", default=dict),
        migrations.AddField(
            "sheet", "trackers", models.JSONField(default=dict, encoder=CompactEncoder)
        ),
        migrations.AlterField(
            "sheet", "folder", models.CharField(choices=FOLDERS, default="", max_length=10)
        ),
        migrations.AddField(
            "sheet", "deleted_from", models.CharField(choices=FOLDERS, default="", max_length=10)
        ),
        *to_json("revision", "document_json", "build_data"),
        *to_json("revision", "provenance_json", "provenance_data"),
        migrations.AddField(
            "revision", "changes_data", models.JSONField(default=dict, encoder=CompactEncoder)
        ),
        migrations.AlterField("receipt", "location", models.TextField(default="")),
        migrations.RemoveIndex("logentry", "sheets_loge_campaig_f3bc0f_idx"),
        migrations.RenameField("logentry", "kind", "category"),
        migrations.AddIndex(
            "logentry",
            models.Index(fields=["campaign", "adventure", "category"], name="log_by_category"),
        ),
        migrations.AddField(
            "logentry", "data", models.JSONField(default=dict, encoder=CompactEncoder)
        ),
        migrations.AddField("logentry", "reversible", models.BooleanField(default=False)),
        migrations.CreateModel(
            name="Fight",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="sheets.campaign",
                    ),
                ),
                ("encounter_data", models.JSONField(encoder=CompactEncoder)),
            ],
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("left_as", models.CharField(default="", max_length=200)),
                ("tally", models.CharField(max_length=40)),
                ("amount", models.IntegerField()),
                ("applied", models.IntegerField()),
                ("undone", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="effects",
                        to="sheets.logentry",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="effects",
                        to="sheets.sheet",
                    ),
                ),
            ],
        ),
    ]
