"""Order files into the real shop, for the command line and the upload page. Never into the demo."""

from pathlib import Path
from typing import BinaryIO, Literal

from support_tools.domain.shop import Profile
from support_tools.orders import files
from support_tools.settings import Settings
from support_tools.store import documents
from support_tools.store.database import open_database


def read_file(
    settings: Settings,
    name: str,
    data: BinaryIO,
    dates: Literal["day-first", "month-first"] | None,
    progress: files.Progress,
) -> files.OrderFile:
    """Raises `files.BadFile`. Writes nothing, not even an empty database."""
    profile, location = Profile(), settings.shop_database
    if not isinstance(location, Path) or location.exists():
        with open_database(location) as database, database.reading() as db:
            profile = documents.profile(db)
    return files.read(name, data, zone=profile.zone, dates=dates, progress=progress)


def write_file(settings: Settings, file: files.OrderFile, progress: files.Progress) -> str:
    with open_database(settings.shop_database) as database:
        return str(files.write(database, file, progress))
