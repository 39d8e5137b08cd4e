"""The one desk and the staff accounts of this server process, where routes and pages find them."""

import asyncio
import gc
import os
import secrets
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from support_tools import logs, settings
from support_tools.chat.desk import Desk
from support_tools.demo import history
from support_tools.domain.resilience import StoreDown
from support_tools.staff.accounts import Accounts

T = TypeVar("T")


@dataclass(frozen=True)
class Server:
    desk: Desk
    accounts: Accounts
    loop: asyncio.AbstractEventLoop


_servers: list[Server] = []


def server() -> Server:
    return _servers[-1]


def wait(work: Coroutine[Any, Any, T]) -> T:
    """From a page's thread, run something on the server's event loop. It goes on even if the page goes away."""
    return asyncio.run_coroutine_threadsafe(work, server().loop).result()


@asynccontextmanager
async def serving(url: str) -> AsyncIterator[None]:
    logs.configure()
    async with AsyncExitStack() as stack:
        try:
            chosen = settings.load()
            desk = await stack.enter_async_context(Desk.open(chosen))
        except (settings.BadSetting, StoreDown) as problem:
            print(f"Error: {problem}", file=sys.stderr, flush=True)
            os._exit(1)  # Raising would bury that line under the server's traceback.
        password = chosen.admin_password.get_secret_value() if chosen.admin_password else secrets.token_urlsafe(12)
        _servers.append(Server(desk, Accounts(desk.setup, password), asyncio.get_running_loop()))
        shown = "" if chosen.admin_password else f"  (password: {password})"
        which = "the demo shop" if desk.setup.demo else "your shop"
        print(f"\nParcel Desk is serving {which}.\n  Chat:   {url}\n  Admin:  {url}/admin{shown}\n", flush=True)
        if desk.setup.demo:
            stack.callback(asyncio.create_task(history.write(desk.setup.database)).cancel)
        gc.freeze()  # What was imported stays for good, and collections that skip it don't stall the event loop.
        yield
