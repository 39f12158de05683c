"""An entry whose id stands for something else now loads under a new one. Its approval goes with it."""

import json
from typing import Any

from django.db import migrations

from rules.files import new_ids


def follow(apps: Any, schema_editor: Any) -> None:
    sheets = apps.get_model("sheets", "Sheet").objects.using(schema_editor.connection.alias)
    for sheet in sheets.exclude(approvals_json="{}").iterator():
        if ids := new_ids(json.loads(sheet.document_json)):
            decisions = json.loads(sheet.approvals_json)["decisions"]
            renamed = {ids.get(key, key): decision for key, decision in decisions.items()}
            sheets.filter(pk=sheet.pk).update(approvals_json=json.dumps({"decisions": renamed}))


class Migration(migrations.Migration):
    dependencies = [("sheets", "0003_forget_typed_passwords")]

    operations = [migrations.RunPython(follow, migrations.RunPython.noop)]
