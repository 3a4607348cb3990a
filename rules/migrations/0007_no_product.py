from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rules", "0006_uses_as_rows")]

    operations = [
        migrations.RemoveField(model_name="historicaluse", name="product"),
        migrations.RemoveField(model_name="use", name="product"),
    ]
