"""What exists stays in English. What is new takes the language that it is made in."""

from django.db import migrations, models

from tournaments.text.languages import active_language


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AddField(
                    "club", "language", models.CharField(default="en-gb", max_length=12)
                )
            ],
            state_operations=[
                migrations.AddField(
                    "club",
                    "language",
                    models.CharField(default=active_language, max_length=12),
                )
            ],
        )
    ]
