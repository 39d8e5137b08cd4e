"""From the settings to the models. The SDK is imported only when there is a key."""

from decimal import Decimal
from typing import TYPE_CHECKING

from support_tools.agent.model import Prices
from support_tools.settings import PRICES, Settings

if TYPE_CHECKING:
    from support_tools.agent.claude import Claude

CACHE_READ = {"claude-sonnet-5-6": Decimal("0.05")}
"""As a share of the input price, where it isn't a tenth."""


def connect_claude(settings: Settings) -> "Claude | None":
    """The model that talks, with its judge and their daily cap."""
    if settings.anthropic_api_key is None:
        return None
    from support_tools.agent.claude import Claude, open_client

    client = open_client(settings.anthropic_api_key.get_secret_value(), str(settings.anthropic_base_url))
    claude = Claude(client, settings.model, writer_prices(settings))
    claude.judge = Claude(client, settings.check_model, judge_prices(settings))
    claude.daily_cap = round(settings.daily_spend_usd * 1_000_000)
    return claude


def writer_prices(settings: Settings) -> Prices:
    return _prices(settings.model, settings.input_price_usd, settings.output_price_usd)


def judge_prices(settings: Settings) -> Prices:
    return _prices(settings.check_model, settings.check_input_price_usd, settings.check_output_price_usd)


def _prices(model: str, given_in: Decimal | None, given_out: Decimal | None) -> Prices:
    price_in = PRICES[model][0] if given_in is None else given_in
    price_out = PRICES[model][1] if given_out is None else given_out
    return Prices(price_in, price_out, price_in * CACHE_READ.get(model, Decimal("0.1")))
