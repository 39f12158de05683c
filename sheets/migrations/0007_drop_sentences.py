from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("sheets", "0006_sentences_become_facts")]

    operations = [
        migrations.RemoveField("campaign", "encounter_json"),
        migrations.RemoveField("revision", "summary"),
        migrations.RemoveField("logentry", "text"),
        migrations.RemoveField("logentry", "account_json"),
        # It has no reverse, so that going back is refused before anything is touched.
        migrations.RunPython(migrations.RunPython.noop),
    ]
