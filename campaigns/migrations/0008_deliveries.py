"""Renames the webhook's posts, since a post is what someone writes in the timeline."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_pictures")]

    operations = [
        migrations.RenameModel("Post", "Delivery"),
        migrations.AlterField(
            "delivery",
            "campaign",
            models.ForeignKey("campaigns.campaign", models.CASCADE, related_name="deliveries"),
        ),
    ]
