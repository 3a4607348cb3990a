from django.db import migrations, models

ANNOUNCE = """
CREATE FUNCTION announce_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_notify('crystal_table_events', NEW.id::text);
    RETURN NULL;
END
$$;
CREATE TRIGGER announce_event AFTER INSERT ON characters_event
    FOR EACH ROW EXECUTE FUNCTION announce_event();
"""


def on_postgresql(sql):
    def run(apps, schema_editor):
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(sql, params=None)

    return run


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0010_read_so_far"), ("characters", "0011_timeline")]

    operations = [
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("worker", models.UUIDField(db_index=True)),
                ("campaign_id", models.UUIDField(db_index=True)),
                ("user_id", models.BigIntegerField()),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.RunPython(
            on_postgresql(ANNOUNCE), on_postgresql("DROP FUNCTION announce_event CASCADE")
        ),
    ]
