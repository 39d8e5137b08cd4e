"""Fixtures for the tests of how orders come in. A module that syncs gives its own `client`."""

import asyncio

import pytest
import stamina

from support_tools.orders import sync as syncing


@pytest.fixture
def run():
    with asyncio.Runner() as runner, stamina.set_testing(True, attempts=3):
        yield runner.run


@pytest.fixture
def sync(client, run, database):
    return lambda: run(syncing.sync(client, database))


@pytest.fixture
def stored(database):
    def look(query, *args):
        with database.reading() as db:
            return query(db, *args)

    return look
