"""A Change's author becomes a stable value, and its summary becomes JSON.

Version 1 wrote only English, so its fixed words can be recognised here.
"""

import json

from django.apps.registry import Apps
from django.db import migrations, models

from tournaments.text.phrases import PhraseDecoder, PhraseEncoder

WHO_BY_KIND = {"report": "player", "sign-up": "sign-up"}


def convert(apps: Apps, schema_editor: object) -> None:
    change_model = apps.get_model("tournaments", "Change")
    for tournament in apps.get_model("tournaments", "Tournament").objects.all():
        helpers = {link.name: link.pk for link in tournament.links.filter(role="helper")}
        revoked = {}
        changes = list(tournament.changes.defer("edits").order_by("-revision"))
        for change in changes:
            if change.kind == "link":
                revoked[change.summary] = f"revoked-{change.revision}"
            if change.kind in WHO_BY_KIND:
                change.who = WHO_BY_KIND[change.kind]
            elif change.who == "Organiser":  # no helper could have that name
                change.who = "organiser"
            else:
                # If the link was revoked afterwards, a helper of that name today is someone else.
                name = change.who_name = change.who
                link = revoked.get(f"The link of {name} is revoked.") or helpers.get(name)
                change.who = f"helper:{link}"
            change.summary = json.dumps(change.summary)
        change_model.objects.bulk_update(changes, ["who", "who_name", "summary"], batch_size=100)


def convert_back(apps: Apps, schema_editor: object) -> None:
    change_model = apps.get_model("tournaments", "Change")
    changes = list(change_model.objects.defer("edits"))
    for change in changes:
        change.who = change.who_name or change.who.capitalize()
        change.summary = str(json.loads(change.summary, cls=PhraseDecoder))
    change_model.objects.bulk_update(changes, ["who", "summary"], batch_size=100)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.AddField("change", "who_name", models.CharField(blank=True, max_length=100)),
        migrations.RunPython(convert, convert_back),
        migrations.AlterField(
            "change", "summary", models.JSONField(decoder=PhraseDecoder, encoder=PhraseEncoder)
        ),
    ]
