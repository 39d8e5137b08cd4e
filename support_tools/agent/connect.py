"""From the settings to the models. The SDK is imported only when there is a key."""

from typing import TYPE_CHECKING

from support_tools.settings import Settings

if TYPE_CHECKING:
    from support_tools.agent.claude import Claude


def connect_claude(settings: Settings) -> "Claude | None":
    if settings.anthropic_api_key is None:
        return None
    from support_tools.agent.claude import Claude

    key = settings.anthropic_api_key.get_secret_value()
    return Claude(settings.model, key=key, url=str(settings.anthropic_base_url), prices=settings.prices)
