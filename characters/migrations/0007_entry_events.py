import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_past_events")]

    operations = [
        migrations.RemoveField(model_name="entry", name="token"),
        migrations.AlterField(
            model_name="entry",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="characters.event",
            ),
        ),
    ]
