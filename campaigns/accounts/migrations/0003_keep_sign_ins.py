from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def rename_the_backend(apps, schema_editor):
    """A session names the backend that signed it in, and would end with that."""
    sessions = apps.get_model("sessions", "Session").objects.using(schema_editor.connection.alias)
    coder = SessionStore()
    for key, stored in list(sessions.values_list("pk", "session_data")):
        if BACKEND_SESSION_KEY in (data := coder.decode(stored)):
            data[BACKEND_SESSION_KEY] = "campaigns.accounts.backends.PasswordBackend"
            sessions.filter(pk=key).update(session_data=coder.encode(data))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_tallies"), ("sessions", "0001_initial")]

    operations = [
        migrations.RunPython(rename_the_backend, migrations.RunPython.noop, elidable=True)
    ]
