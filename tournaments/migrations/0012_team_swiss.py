from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0011_keizer_and_further_columns"),
    ]

    operations = [
        migrations.AddField(
            model_name="stage",
            name="colour_preferences",
            field=models.CharField(
                choices=[
                    ("a", "Type A: strong only"),
                    ("b", "Type B: strong and mild"),
                    ("none", "None"),
                ],
                default="a",
                max_length=4,
                verbose_name="Colour preferences",
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="first_score_only",
            field=models.BooleanField(
                default=False, verbose_name="Ignore the second score for colours"
            ),
        ),
    ]
