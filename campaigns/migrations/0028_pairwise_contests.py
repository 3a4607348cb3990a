from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0027_repeated_contests"),
    ]

    operations = [
        migrations.AddField(
            model_name="request",
            name="pairwise",
            field=models.BooleanField(default=False),
        ),
    ]
