"""The schema, and databases of earlier formats."""

import json
from decimal import Decimal

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from support_tools.domain.clock import now
from support_tools.domain.resilience import StoreDown
from support_tools.paths import ROOT
from support_tools.staff import search
from support_tools.staff.inbox import cases
from support_tools.store import conversations, documents, tables, tickets, waiting
from support_tools.store.database import open_database
from tests.released import FORMATS, restored


def test_the_migrations_build_the_schema_in_the_code(database):
    with database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), tables.metadata) == []


def test_the_present_format_has_a_dump():
    assert ScriptDirectory(str(ROOT / "support_tools/store/migrations")).get_current_head() == FORMATS[-1]


@pytest.mark.parametrize("version", FORMATS)
def test_a_database_of_each_released_format_opens_whole(tmp_path, location, version):
    with open_database(restored(version, tmp_path, location)) as database, database.reading() as db:
        case, transcript = cases.case(db, tickets.by_id(db, 1).reference), search.transcript(db, 1)
        assert (documents.profile(db).name, case.order.total, case.ticket.state) == (
            "Kites",
            Decimal("42.50"),
            "answered",
        )
        assert [parcel.status for parcel in transcript[2].orders[0].parcels] == ["in_transit", None]
        assert conversations.recall(db, 1).access.customer.email == case.order.email
        assert len(transcript) == 9 and transcript[0].rejection and transcript[-1].reply == "Hello from Kim."
        assert len(db.execute(tables.watches.select()).all()) == 1 and db.execute(tables.mails.select()).first()
        assert waiting.messages(db, 1) == ["Thank you, Kim"]


@pytest.mark.parametrize(
    ("remembered", "message", "filed"),
    [
        ({}, "where is it now?", []),
        ({"wish": "return", "offer": "return", "note": "It leaks"}, "yes", [("return", "It leaks")]),
        ({"wish": "return", "note": "It leaks"}, "yes", []),
    ],
)
def test_a_conversation_of_the_first_format_goes_on(tmp_path, location, open_shop, remembered, message, filed):
    restored(
        "0001",
        tmp_path,
        location,
        ("UPDATE memories SET memory = json_patch(memory, ?)", json.dumps(remembered)),
        ("UPDATE conversations SET secret = 'old', staff_until = NULL, active_at = ?", f"{now():%F %T.%f}"),
        ("DELETE FROM line",),
        ("DELETE FROM records WHERE turn_id = 9",),
        ("DELETE FROM turns WHERE id = 9",),
    )
    shop = open_shop(location)
    shopper = shop.shopper()
    shopper.conversation = "old"
    turn = shopper.say(message)
    assert [(ticket.kind, ticket.note) for ticket in shop.tickets()[1:]] == filed
    assert filed or [order.number for order in turn.orders] == ["5001"]


def test_a_newer_database_is_refused_untouched(database):
    with database.writing() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreDown, match="newer Parcel Desk"):
        database.migrate()
