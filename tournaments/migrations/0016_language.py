"""What exists stays in English. What is new takes the language that it is made in."""

from django.db import migrations, models

from tournaments.text.languages import active_language


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0015_k_factor")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AddField(
                    "tournament", "language", models.CharField(default="en-gb", max_length=12)
                )
            ],
            state_operations=[
                migrations.AddField(
                    "tournament",
                    "language",
                    models.CharField(default=active_language, max_length=12),
                )
            ],
        )
    ]
