"""Commands for staff accounts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from support_tools import settings

if TYPE_CHECKING:
    from sqlalchemy import Connection


@click.group()
def staff() -> None:
    """Manage who may log in to the admin area. The owner uses the admin password."""


@staff.command()
@click.argument("name")
@click.password_option(help="It is asked for if you leave this out.")
def add(name: str, password: str) -> None:
    """Give NAME an account. Shoppers see the first word of the name."""
    from support_tools.staff import people
    from support_tools.wiring import is_demo

    with _refusals():
        password_hash = people.hashed(password)
        with _writing() as db:
            people.add(db, name, password_hash)
    click.echo(f"{name} can now log in at /admin.")
    if is_demo(settings.load()):
        click.echo("This account is in the demo shop. Add it again once you have brought in your own orders.")


@staff.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove NAME's account, and end their logins."""
    from support_tools.staff import people

    with _refusals(), _writing() as db:
        people.remove(db, name)
    click.echo(f"{name} is removed and logged out.")


@staff.command("list")
def show() -> None:
    """List everyone who may log in."""
    from support_tools.staff import people

    with _writing() as db:
        for person in people.everyone(db):
            click.echo(f"{person.name} (uses the admin password)" if person.is_owner else person.name)


@contextmanager
def _writing() -> Iterator["Connection"]:
    from support_tools.wiring import served_database

    with served_database(settings.load()) as database, database.writing() as db:
        yield db


@contextmanager
def _refusals() -> Iterator[None]:
    from support_tools.staff.people import BadAccount

    try:
        yield
    except BadAccount as problem:
        raise click.ClickException(str(problem)) from None


COMMANDS = (staff,)
