"""The schema, and databases of earlier formats."""

import sqlite3
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from support_tools.domain.resilience import StoreDown
from support_tools.staff import inbox
from support_tools.store import documents, tables, tickets, waiting
from support_tools.store.database import open_database


def test_the_migrations_build_the_schema_in_the_code(database):
    with database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), tables.metadata) == []


@pytest.mark.parametrize("dump", sorted(Path(__file__).with_name("stored").glob("*.sql")), ids=lambda dump: dump.stem)
def test_a_database_of_each_released_format_opens_whole(tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
    with open_database(tmp_path / "shop.db") as database, database.reading() as db:
        (ticket,) = tickets.page(db, "answered", 0, 9)
        case, transcript = inbox.case(db, ticket.reference), inbox.transcript(db, ticket.conversation_id)
        assert (documents.profile(db).name, case.order.total) == ("Kites", Decimal("42.50"))
        assert [parcel.status for parcel in case.card.parcels] == ["in_transit", None]
        assert case.conversation.memory.customer.email == case.order.email
        assert len(transcript) == 9 and transcript[0].rejection and transcript[-1].reply == "Hello from Kim."
        assert [len(db.execute(table.select()).all()) for table in (tables.watches, tables.mails)] == [1, 2]
        assert waiting.messages(db, ticket.conversation_id) == ["Thank you, Kim"]


def test_a_newer_database_is_refused_untouched(database):
    with database.writing() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreDown, match="newer Parcel Desk"):
        database.migrate()
