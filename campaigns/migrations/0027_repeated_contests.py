import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0026_open_requests")]

    operations = [
        migrations.RenameField(model_name="request", old_name="rolled_again", new_name="final"),
        migrations.AddField(
            model_name="request",
            name="again",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.request",
            ),
        ),
    ]
