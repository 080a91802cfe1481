from django.db import connection


def take_turns(subject: str) -> None:
    """Wait for any other transaction that named the subject. It locks no row, so moves go on."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [subject])
