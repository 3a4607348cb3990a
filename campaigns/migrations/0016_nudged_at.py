from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0015_no_gm_only"),
    ]

    operations = [
        migrations.RemoveIndex(model_name="request", name="request_finished"),
        migrations.AddField(
            model_name="request",
            name="nudged_at",
            field=models.DateTimeField(null=True),
        ),
    ]
