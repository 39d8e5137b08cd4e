"""Background work. Each job has a task of its own, so a hanging service holds up nothing else."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

from support_tools import logs
from support_tools.chat import finishing
from support_tools.chat.failures import logging_failures
from support_tools.chat.receiving import receive_mail
from support_tools.chat.sending import send_mail
from support_tools.chat.syncing import sync_orders
from support_tools.chat.watching import follow_parcels, watch_orders
from support_tools.store import erasing, turns
from support_tools.wiring import Setup

Job = Callable[[], Awaitable[None]]


@asynccontextmanager
async def in_background(setup: Setup, running: Collection[int], start_waiting: Job) -> AsyncIterator[None]:
    """`running` is a live view of the turns that this process has in hand."""
    work: dict[Job, float] = {
        start_waiting: 0.25,
        partial(renew_turns, setup, running): 1,
        partial(send_mail, setup): 1,
        partial(watch_orders, setup): 1,
        partial(follow_parcels, setup): 2,
        partial(sync_orders, setup): 10,
        partial(receive_mail, setup): 30,
        partial(expire, setup): 60,
    }
    if setup.demo:
        work[setup.demo.keep_current] = 60
    tasks = [asyncio.create_task(_repeat(job, seconds)) for job, seconds in work.items()]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _repeat(job: Job, seconds: float) -> None:
    while True:
        with logging_failures("job"):
            await job()
        await asyncio.sleep(seconds)


async def renew_turns(setup: Setup, running: Collection[int]) -> None:
    """Show that our turns are alive, and close those whose process died."""
    if running:
        await setup.database.write(turns.renew, list(running))
    for conversation_id, turn in await setup.database.read(turns.abandoned):
        if turn.id not in running:
            with logging_failures("closing a turn"):
                services, _ = await setup.parts()
                await setup.database.write(finishing.interrupt, services, conversation_id, turn)


async def expire(setup: Setup) -> None:
    keep = timedelta(days=setup.settings.keep_days)
    while await setup.database.write(erasing.expire, keep):
        logs.log.info("expired", conversations=erasing.BATCH)
        await asyncio.sleep(0.2)  # Turns need the write lock too.
