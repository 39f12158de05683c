"""What waits for a player, conditions, entries within entries, and who is here."""

import django.db.models.deletion
from django.db import migrations, models

import sheets.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0008_searchable_keywords"),
    ]

    operations = [
        migrations.AddField(
            model_name="logentry",
            name="parent",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="parts",
                to="sheets.logentry",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="seen",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="sheet",
            name="conditions_data",
            field=models.JSONField(default=dict, encoder=sheets.models.base.CompactEncoder),
        ),
        migrations.CreateModel(
            name="Prompt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prompts",
                        to="sheets.campaign",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prompts",
                        to="sheets.logentry",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prompts",
                        to="sheets.seat",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prompts",
                        to="sheets.sheet",
                    ),
                ),
            ],
        ),
    ]
