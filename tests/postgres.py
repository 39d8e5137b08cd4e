"""A PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.fakes.mail import free_port


def programs():
    """The folder that holds initdb, or None. Debian keeps it off the PATH."""
    found = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
    return found and Path(found).resolve().parent


@contextmanager
def server():
    """Yields a function that makes an empty database and returns its URL."""
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs() / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        port = free_port()
        url = f"postgresql://shop@127.0.0.1:{port}"

        def new_database():
            name = f"shop_{uuid.uuid4().hex}"
            with psycopg.connect(f"{url}/postgres", autocommit=True) as db:
                db.execute(f"CREATE DATABASE {name}")
            return f"{url}/{name}"

        run("initdb", "--username=shop", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F")
        try:
            yield new_database
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
