import django.db.models.deletion
from django.db import migrations, models

import tournaments.text.results


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_public_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Friendly",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "result",
                    models.CharField(
                        default="??",
                        max_length=2,
                        validators=[tournaments.text.results.validate_result],
                    ),
                ),
                (
                    "black",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.round",
                    ),
                ),
                (
                    "white",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.player",
                    ),
                ),
            ],
        ),
    ]
