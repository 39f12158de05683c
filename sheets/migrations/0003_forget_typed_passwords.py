"""Release 1.0 let django-axes store what was typed into a refused form, passwords included."""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations


def forget(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    tables = [model._meta.db_table for model in apps.get_app_config("axes").get_models()]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    if connection.vendor == "sqlite":
        # Deleted rows linger in free pages and in the write-ahead log.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class Migration(migrations.Migration):
    atomic = False  # VACUUM cannot run in a transaction

    dependencies = [
        ("axes", "0010_accessattemptexpiration"),
        ("sheets", "0002_seats_and_notices"),
    ]

    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
