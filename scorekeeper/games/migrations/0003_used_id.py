from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_way_back"),
    ]

    operations = [
        migrations.CreateModel(
            name="UsedId",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.RunSQL(
            "INSERT INTO games_usedid (id) SELECT id FROM games_game", migrations.RunSQL.noop
        ),
    ]
