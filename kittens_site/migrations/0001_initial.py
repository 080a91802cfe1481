from django.apps.registry import Apps
from django.core.management import call_command
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def create_cache_table(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    call_command("createcachetable", "kittens_cache", database=schema_editor.connection.alias)


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("queue", models.CharField(primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="KeyDigest",
            fields=[
                ("name", models.CharField(primary_key=True, serialize=False)),
                ("digest", models.CharField()),
            ],
        ),
        migrations.RunPython(create_cache_table, migrations.RunPython.noop),
    ]
