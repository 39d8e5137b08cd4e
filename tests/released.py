"""Databases as each released format stored them. The dumps are in `stored/`, named for their format."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, func, select

from support_tools.store.database import Database

STORED = Path(__file__).with_name("stored")
FORMATS = sorted(dump.stem for dump in STORED.glob("*.sql"))


def restored(version, folder, location, *changes):
    """What to open: a file in `folder`, or `location` if that is PostgreSQL. Each change is SQL and its values."""
    path = folder / "shop.db"
    with closing(sqlite3.connect(path)) as old:
        old.executescript((STORED / f"{version}.sql").read_text(encoding="utf-8"))
        for statement, *values in changes:
            old.execute(statement, values)
        old.commit()
    if not isinstance(location, str):
        return path
    with Database(path) as source, source.reading() as old, Database(location) as target, target.writing() as db:
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "support_tools.store:migrations")
        command.upgrade(config, version)
        (schema := MetaData()).reflect(old)
        for table in schema.sorted_tables:
            if table.name != "alembic_version" and (rows := old.execute(table.select()).all()):
                db.execute(table.delete())  # A migration may have put rows in.
                db.execute(table.insert(), [row._asdict() for row in rows])
                if "id" in table.c:
                    db.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id))))
    return location
