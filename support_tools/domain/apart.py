"""Running work on an untrusted file in a process of its own, so that a crafted file can't take the server down."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar, TypeVarTuple, cast

T = TypeVar("T")
Args = TypeVarTuple("Args")

_TWO_AT_ONCE = ThreadPoolExecutor(2, "apart")


class TooMuch(Exception):
    """The work ran out of time or memory, or crashed its process."""


def run(function: Callable[[*Args], T], *args: *Args, seconds: float = 20, megabytes: int = 1024) -> T:
    """Returns or raises what `function` does. It has to be a module's own function, as for `pickle`."""
    command = [sys.executable, "-P", "-m", __name__, str(seconds), str(megabytes)]
    try:
        done = subprocess.run(
            command,
            input=pickle.dumps((function, args)),
            capture_output=True,
            timeout=seconds,
            check=True,
            start_new_session=True,  # Ctrl-C must not pass for a bad file.
        )
    except subprocess.SubprocessError:
        raise TooMuch from None
    result, error = pickle.loads(done.stdout)
    if error:
        raise error
    return cast(T, result)


async def run_async(function: Callable[[*Args], T], *args: *Args) -> T:
    """Like `run`, but for the event loop. At most two run at once, and the others wait."""
    return await asyncio.get_running_loop().run_in_executor(_TWO_AT_ONCE, partial(run, function, *args))


def _serve(seconds: float, megabytes: int) -> None:
    function, args = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":  # No other system enforces the limit.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
        signal.setitimer(signal.ITIMER_REAL, seconds)  # In case the server dies first.
        os.nice(5)
    try:
        outcome: tuple[object, Exception | None] = function(*args), None
    except (MemoryError, RecursionError):
        raise
    except Exception as error:
        outcome = None, error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve(float(sys.argv[1]), int(sys.argv[2]))
