"""The `parceldesk` command. Each command imports what it needs, so that the small ones start quickly."""

import os
import threading
import webbrowser
from typing import Any

import click

from support_tools import logs, settings
from support_tools.cli import drill, orders, outages, staff, upkeep
from support_tools.domain.resilience import StoreDown
from support_tools.paths import ROOT


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (settings.BadSetting, StoreDown, OSError) as problem:
            raise click.ClickException(str(problem)) from None


@click.group(cls=Commands)
@click.version_option(package_name="parceldesk")
def main() -> None:
    """A support chat for online shops. Settings come from the environment or a .env file."""
    logs.configure(quiet=True)


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True)
@click.option("--demo", is_flag=True, help="Serve the demo shop even if there is a real one.")
@click.option("--open", "open_browser", is_flag=True, help="Open the chat in a browser.")
def serve(host: str, port: int, demo: bool, open_browser: bool) -> None:
    """Serve the chat, the admin pages and the API."""
    from streamlit.web import cli as streamlit

    settings.load()
    if demo:
        os.environ["PARCELDESK_DEMO"] = "true"
    if open_browser:
        threading.Timer(3, webbrowser.open, [f"http://{host}:{port}"]).start()
    streamlit.main(["run", str(ROOT / "app.py"), f"--server.address={host}", f"--server.port={port}"])


for family in (orders, outages, drill, staff, upkeep):
    for command in family.COMMANDS:
        main.add_command(command)
