from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("sheets", "0012_notes_become_a_page")]

    operations = [
        migrations.RemoveField("campaign", "notes"),
        # It has no reverse, so that going back is refused before anything is touched.
        migrations.RunPython(migrations.RunPython.noop),
    ]
