"""A consistent copy of the database, taken while it is in use."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from support_tools.domain.resilience import StoreDown
from support_tools.store.database import Database


def back_up(database: Database, target: Path) -> None:
    """`target` appears whole or not at all, and only its owner can read it."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        if database.path:
            with database.reading() as db, closing(sqlite3.connect(draft)) as copy:
                db.connection.backup(copy)
        else:
            _dump(database, draft)
        draft.replace(target)


def _dump(database: Database, target: Path) -> None:
    if shutil.which("pg_dump") is None:
        raise StoreDown("Backing up PostgreSQL needs pg_dump on the PATH.")
    url = database.engine.url
    public = url._replace(drivername="postgresql", password=None).render_as_string()  # Others can read a command line.
    secret = {"PGPASSWORD": url.password} if url.password else {}
    done = subprocess.run(
        ["pg_dump", "--format=custom", f"--file={target}", public], env=os.environ | secret, check=False
    )
    if done.returncode:
        raise StoreDown("pg_dump failed, so no backup was written.")
