import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import sheets.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0010_things_and_money"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="counts_ready_made",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="premise",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="sheet",
            name="code",
            field=models.CharField(max_length=40, null=True, unique=True),
        ),
        migrations.AlterField(
            model_name="sheet",
            name="role",
            field=models.CharField(
                choices=[
                    ("player", "Player"),
                    ("party", "Party"),
                    ("npc", "Npc"),
                    ("ready", "Ready"),
                    ("shelf", "Shelf"),
                ],
                default="player",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Creature",
            fields=[
                ("build_data", models.JSONField(encoder=sheets.models.base.CompactEncoder)),
                (
                    "id",
                    models.CharField(
                        default=sheets.models.base.new_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("slug", models.CharField(max_length=20, verbose_name="game")),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="creatures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0)),
                ("title", models.CharField(max_length=200)),
                ("text", models.TextField(default="")),
                ("shown", models.BooleanField(default=False)),
                ("picture", models.CharField(default="", max_length=16)),
                ("jpeg", models.BinaryField(default=b"")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="journal",
                        to="sheets.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="PreparedEncounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0)),
                ("name", models.CharField(max_length=200)),
                ("scene", models.TextField(default="")),
                ("notes", models.TextField(default="")),
                ("loot", models.TextField(default="")),
                ("money", models.PositiveIntegerField(default=0)),
                ("fight", models.PositiveIntegerField(null=True)),
                ("looted", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encounters",
                        to="sheets.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Foe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("build_data", models.JSONField(encoder=sheets.models.base.CompactEncoder)),
                ("count", models.PositiveSmallIntegerField(default=1)),
                (
                    "visibility",
                    models.CharField(
                        choices=[("unseen", "Unseen"), ("name", "Name only"), ("open", "Open")],
                        default="name",
                        max_length=10,
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="foes",
                        to="sheets.preparedencounter",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
