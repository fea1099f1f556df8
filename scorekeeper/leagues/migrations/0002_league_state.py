from typing import Any

from django.db import migrations, models


def discard_hidden_leagues(apps: Any, schema_editor: Any) -> None:
    """Whatever was filling them stopped with the site."""
    hidden = apps.get_model("exchange", "Staging").objects.values("league")
    apps.get_model("leagues", "League").objects.filter(pk__in=hidden).update(state="discarded")


class Migration(migrations.Migration):
    dependencies = [("leagues", "0001_initial"), ("exchange", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="league",
            name="state",
            field=models.CharField(
                choices=[("open", "Open"), ("filling", "Filling"), ("discarded", "Discarded")],
                default="open",
                max_length=10,
            ),
        ),
        migrations.RunPython(discard_hidden_leagues, migrations.RunPython.noop),
    ]
