"""Connections, transactions and migrations, on SQLite or PostgreSQL."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import copy_context
from functools import cache
from pathlib import Path
from typing import Any, Concatenate, Literal, ParamSpec, Self, TypeVar
from urllib.parse import quote

from sqlalchemy import URL, Connection, Engine, Executable, Table, create_engine, event, exc, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite

from support_tools.domain.resilience import StoreDown

P = ParamSpec("P")
T = TypeVar("T")
Existing = Literal["replace", "add", "keep"]
_INSERTS: dict[str, Callable[[Table], sqlite.Insert | postgresql.Insert]] = {
    "sqlite": sqlite.insert,
    "postgresql": postgresql.insert,
}

PATIENCE = 3.0
"""Seconds to wait for a thread, a connection or a lock."""


# Last in, first out keeps one connection's caches warm. Hidden parameters keep shoppers' words out of exceptions.
_POOL: dict[str, Any] = {"pool_size": 10, "pool_timeout": PATIENCE, "pool_use_lifo": True, "hide_parameters": True}


class Database:
    """`reading` and `writing` lend a connection. `read` and `write` do so in a thread, for the event loop."""

    def __init__(self, location: Path | str) -> None:
        self.path = location if isinstance(location, Path) else None
        self.engine = _sqlite(location) if isinstance(location, Path) else _postgresql(location)
        self._threads = ThreadPoolExecutor(8, "store")
        self._writer = threading.Lock()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as db:
                yield db
        except (exc.IntegrityError, exc.ProgrammingError, exc.DataError):
            raise  # Bugs, not outages.
        except (exc.DBAPIError, exc.TimeoutError, exc.DisconnectionError) as error:
            if _is_about_one_value(error):
                raise
            raise StoreDown(_describe(error)) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, committed when the block ends."""
        with ExitStack() as held:
            if self.path:  # SQLite's own waiting sleeps in steps of up to 100 ms, so our threads queue here.
                if not self._writer.acquire(timeout=PATIENCE):
                    raise StoreDown("The database is locked.")
                held.callback(self._writer.release)
            db = held.enter_context(self.reading())
            if self.path:
                db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db
            db.commit()

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._in_thread(self.reading, lambda db: query(db, *args, **kwargs))

    async def write(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._in_thread(self.writing, lambda db: query(db, *args, **kwargs))

    async def _in_thread(
        self, lend: Callable[[], AbstractContextManager[Connection]], query: Callable[[Connection], T]
    ) -> T:
        def run(queued: float) -> T:
            if time.monotonic() - queued > PATIENCE:
                raise StoreDown("The database is not keeping up.")
            with lend() as db:
                return query(db)

        # The context carries the language that is being spoken.
        loop, context = asyncio.get_running_loop(), copy_context()
        return await loop.run_in_executor(self._threads, context.run, run, time.monotonic())

    def migrate(self) -> None:
        """Create the database or bring it up to date. Processes that start together take turns."""
        from alembic import command, util  # Slow to import, and needed only here.
        from alembic.config import Config

        if self.path and not self.path.exists():
            try:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            except OSError as error:
                raise StoreDown(f"The database can't be created in {self.path.parent}: {error.strerror}.") from error
        with self.writing() as db:
            lock(db, "migrations")
            config = Config(attributes={"connection": db})
            config.set_main_option("script_location", "support_tools.store:migrations")
            try:
                command.upgrade(config, "head")
            except util.CommandError as error:
                raise StoreDown("The database was written by a newer Parcel Desk. Upgrade this one.") from error

    def flush(self) -> bool:
        """Empty SQLite's write-ahead log, where erased rows would otherwise linger. False if a reader prevents it."""
        with self.reading() as db:
            return not (self.path and db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._threads.shutdown()
        self.engine.dispose()


def open_database(location: Path | str) -> Database:
    database = Database(location)
    database.migrate()
    return database


def lock(db: Connection, name: str) -> None:
    """Make transactions that name the same lock run one at a time. On SQLite every writer already does."""
    if db.dialect.name == "postgresql":
        db.execute(select(func.pg_advisory_xact_lock(func.hashtext(name))))


def upsert(db: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes ON CONFLICT."""
    return _INSERTS[db.dialect.name](table)


def put(db: Connection, table: Table, *rows: dict[str, Any], existing: Existing = "replace") -> None:
    """Insert the rows. Where one exists, its given columns are replaced, added to, or kept."""
    if rows:
        db.execute(_put(db.dialect.name, table, tuple(rows[0]), existing), list(rows))


@cache
def _put(dialect: str, table: Table, columns: tuple[str, ...], existing: Existing) -> Executable:
    """Building one of these costs more than running it."""
    insert = _INSERTS[dialect](table)
    if existing == "keep":
        return insert.on_conflict_do_nothing()
    new = {name: insert.excluded[name] for name in columns if not table.c[name].primary_key}
    changes = {name: table.c[name] + value if existing == "add" else value for name, value in new.items()}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)


def _sqlite(path: Path) -> Engine:
    # With `mode=rw`, a vanished file is an error and not a new, empty shop.
    url = URL.create("sqlite", database=f"file:{quote(str(path.absolute()))}", query={"mode": "rw", "uri": "true"})
    options = {"timeout": PATIENCE, "isolation_level": None}
    engine = create_engine(url, connect_args=options, **_POOL)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, record: Any) -> None:
        record.info["inode"] = path.stat().st_ino
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "checkout")
    def same_file(connection: Any, record: Any, proxy: Any) -> None:
        # An open connection would go on writing to a deleted file, and all of that would be lost.
        if not path.exists() or path.stat().st_ino != record.info["inode"]:
            raise exc.InvalidatePoolError

    return engine


def _postgresql(url: str) -> Engine:
    options = {
        "connect_timeout": int(PATIENCE),
        "tcp_user_timeout": 10_000,
        "options": f"-c lock_timeout={PATIENCE:.0f}s -c idle_in_transaction_session_timeout=30s",
    }
    return create_engine(
        make_url(url).set(drivername="postgresql+psycopg"),
        connect_args=options,
        **_POOL,
        pool_pre_ping=True,
    )


def _is_about_one_value(error: Exception) -> bool:
    """PostgreSQL's class 54, such as a value too long for its index, arrives as the same exception as an outage."""
    return str(getattr(getattr(error, "orig", None), "sqlstate", "")).startswith("54")


def _describe(error: Exception) -> str:
    said = str(getattr(error, "orig", "")).lower()
    if "lock" in said:
        return "The database is locked."
    if "full" in said or "no space" in said:
        return "The database's disk is full."
    return "The database can't be reached."
