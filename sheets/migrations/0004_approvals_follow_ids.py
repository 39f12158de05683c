"""An entry whose id stands for something else now loads under a new one.

Its approval and the record of its dice go with it.
"""

import json
from typing import Any

from django.db import migrations

from rules.files import new_ids


def renamed(text: str, ids: dict[str, str]) -> str:
    """Both columns hold an object of objects, whose inner keys are ids."""
    parts = json.loads(text).items()
    return json.dumps({name: {ids.get(k, k): v for k, v in part.items()} for name, part in parts})


def follow(apps: Any, schema_editor: Any) -> None:
    sheets = apps.get_model("sheets", "Sheet").objects.using(schema_editor.connection.alias)
    for sheet in sheets.iterator():
        document = json.loads(sheet.document_json)
        if ids := new_ids(document):
            # Only powers have dice, and those under an attribute's name stay with the attribute.
            rated = {power["id"] for power in document.get("powers", ())}
            rated -= set(document.get("attributes", ()))
            slots = {old: new for old, new in ids.items() if old in rated}
            sheets.filter(pk=sheet.pk).update(
                approvals_json=renamed(sheet.approvals_json, ids),
                provenance_json=renamed(sheet.provenance_json, slots),
            )


class Migration(migrations.Migration):
    dependencies = [("sheets", "0003_forget_typed_passwords")]

    operations = [migrations.RunPython(follow, migrations.RunPython.noop)]
