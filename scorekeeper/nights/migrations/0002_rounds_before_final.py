from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="rounds_before_final",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
