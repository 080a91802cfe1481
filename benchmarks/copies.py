"""Filling a database by copying rows that were made the slow way."""

import psycopg


def copy(
    database: psycopg.Connection, table: str, count: int, where: str = "true", **new: str
) -> None:
    """Insert `count` copies of some rows. The SQL in `new` may use the copy's number, `n`."""
    columns = [each.name for each in database.execute(f"SELECT * FROM {table} LIMIT 0").description]
    columns = [name for name in columns if new.get(name) != "DEFAULT"]
    values = ", ".join(new.get(name, f"old.{name}") for name in columns)
    database.execute(f"""
        WITH old AS MATERIALIZED (SELECT * FROM {table} WHERE {where})
        INSERT INTO {table} ({", ".join(columns)})
        SELECT {values} FROM generate_series(1, {count}) n, old
    """)
