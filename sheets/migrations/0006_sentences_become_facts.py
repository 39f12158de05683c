"""Fills the new columns and tables from the old. Sentences stay, as facts of a plain-text kind."""

import json
import re

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Value
from django.db.models.functions import JSONArray, JSONObject

from rules import files
from sheets.models.version_1 import Account

NUL = re.compile(r"(\\\\)|\\u0000")  # an escaped backslash is matched only to step over it


def part_trackers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    sheets = apps.get_model("sheets", "Sheet").objects.using(editor.connection.alias)
    for key, data in sheets.values_list("pk", "build_data").iterator():
        document = files.load(data)
        if used := {name: value for name, value in document.trackers().items() if value}:
            sheets.filter(pk=key).update(build_data=files.store(document.fresh), trackers=used)


def move_fights(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    campaigns = apps.get_model("sheets", "Campaign").objects.using(editor.connection.alias)
    fights = apps.get_model("sheets", "Fight").objects.using(editor.connection.alias)
    for campaign in campaigns.iterator():
        if encounter := json.loads(vars(campaign)["encounter_json"]):
            fights.create(campaign_id=campaign.pk, encounter_data=encounter)


def keep_summaries(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    revisions = apps.get_model("sheets", "Revision").objects.using(editor.connection.alias)
    change = JSONObject(kind=Value("text_change"), text="summary")
    revisions.update(changes_data=JSONObject(changes=JSONArray(change)))


def keep_entries(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    entries, effects, sheets = (
        apps.get_model("sheets", name).objects.using(editor.connection.alias)
        for name in ("LogEntry", "Effect", "Sheet")
    )
    known = {key: rest for key, *rest in sheets.values_list("pk", "campaign", "build_data__name")}
    rows = entries.order_by("pk").values_list("pk", "campaign", "text", "account_json", "undone")
    for key, campaign, text, stored, undone in rows.iterator():
        # An imported log could hold U+0000, which PostgreSQL's JSON cannot.
        account = Account.model_validate_json(NUL.sub(r"\1", stored))
        entries.filter(pk=key).update(
            data=account.happening(text).dump(), reversible=account.reversible(undone)
        )
        for sheet, tally, amount in [] if undone else account.amounts():
            if len(tally) <= 40 and abs(amount) <= files.LARGEST_NUMBER:  # as every real one is
                now_in, name = known.get(sheet, (None, ""))
                # Only a name that the entry gives: the sheet may have a private one by now.
                has_left = now_in != campaign and str(name) in f"{text} {stored}"
                effects.create(
                    entry_id=key,
                    sheet_id=sheet if sheet in known else None,
                    left_as=str(name) if has_left else "",
                    tally=tally,
                    amount=amount,
                    applied=amount,
                )


class Migration(migrations.Migration):
    dependencies = [("sheets", "0005_json_columns")]

    operations = [
        migrations.RunPython(step)
        for step in (part_trackers, move_fights, keep_summaries, keep_entries)
    ]
