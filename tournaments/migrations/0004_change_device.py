from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_player_entry_details")]

    operations = [
        migrations.AddField(
            model_name="change",
            name="device",
            field=models.CharField(blank=True, default="", max_length=16),
        ),
    ]
