"""The party’s stash, prices under way, and where a sheet’s things came into play."""

import django.db.models.deletion
from django.db import migrations, models

import sheets.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0009_prompts_and_conditions"),
    ]

    operations = [
        migrations.CreateModel(
            name="PartyStash",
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
                ("data", models.JSONField(encoder=sheets.models.base.CompactEncoder)),
            ],
        ),
        migrations.AddField(
            model_name="sheet",
            name="deals_data",
            field=models.JSONField(default=dict, encoder=sheets.models.base.CompactEncoder),
        ),
        migrations.AddField(
            model_name="sheet",
            name="things_since",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="category",
            field=models.CharField(
                choices=[
                    ("roll", "Roll"),
                    ("attack", "Attack"),
                    ("change", "Change"),
                    ("approval", "Approval"),
                    ("award", "Award"),
                    ("trade", "Trade"),
                    ("message", "Message"),
                    ("event", "Event"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(fields=["campaign", "category", "id"], name="log_ledger"),
        ),
    ]
