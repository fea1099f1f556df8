import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("leagues", "0005_nickname")]

    operations = [
        migrations.CreateModel(
            name="Redraw",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="redraw",
                        serialize=False,
                        to="leagues.league",
                    ),
                ),
                ("stamp", models.UUIDField()),
            ],
        ),
    ]
