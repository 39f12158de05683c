import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import sheets.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0013_drop_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="discord_is_failing",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="room",
            field=models.CharField(max_length=40, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="campaign",
            name="room_invites",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="note",
            name="on_screen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sheet",
            name="claim_data",
            field=models.JSONField(default=dict, encoder=sheets.models.base.CompactEncoder),
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="webhook",
                        serialize=False,
                        to="sheets.campaign",
                    ),
                ),
                ("number", models.CharField(max_length=20)),
                ("token", models.CharField(max_length=200)),
                ("thread", models.CharField(default="", max_length=20)),
                ("topics", models.JSONField(default=list)),
                ("version", models.PositiveBigIntegerField()),
                ("bookmark_data", models.JSONField(encoder=sheets.models.base.CompactEncoder)),
                ("dropped", models.PositiveIntegerField(default=0)),
                ("due", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("held_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0)),
                (
                    "trouble",
                    models.CharField(
                        choices=[
                            ("", "None"),
                            (
                                "unreachable",
                                "Discord cannot be reached, or did not answer in time.",
                            ),
                            ("broken", "Discord answered with an error."),
                            ("limited", "Discord has asked for a pause."),
                            ("refused", "Discord refused a message."),
                            ("gone", "Discord no longer knows this webhook."),
                        ],
                        default="",
                        max_length=20,
                    ),
                ),
                ("delivered", models.DateTimeField(null=True)),
                (
                    "given_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sheets.seat",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Outgoing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outbox",
                        to="sheets.webhook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SheetUpload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("data", models.JSONField(encoder=sheets.models.base.CompactEncoder)),
                ("newer", models.JSONField(default=list)),
                ("portrait", models.BinaryField(default=b"")),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="sheets.sheet",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "sheet"), name="one_upload_each")
                ],
            },
        ),
    ]
