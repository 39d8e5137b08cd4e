"""Settings from the environment or `.env`. Everything works with none set."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated, Self

import platformdirs
from pydantic import (
    AnyUrl,
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    UrlConstraints,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

SmtpUrl = Annotated[AnyUrl, UrlConstraints(allowed_schemes=["smtp", "smtps"], host_required=True)]
Origin = Annotated[str, Field(pattern=r"^https?://[a-z0-9.-]+(:\d+)?$")]
ImapUrl = Annotated[AnyUrl, UrlConstraints(allowed_schemes=["imap", "imaps"], host_required=True)]
Email = Annotated[str, Field(pattern=r"^[^@\s<>,]+@[^@\s<>,]+$")]
Price = Annotated[Decimal, Field(ge=0)]

PRICES = {"claude-sonnet-5-6": (Decimal(2), Decimal(10)), "claude-haiku-5-5": (Decimal("0.10"), Decimal("0.50"))}
"""US dollars for a million tokens: in, out."""


class BadSetting(Exception):
    """One line that names the setting and what is wrong with it."""


def _split(origins: object) -> object:
    if isinstance(origins, str):
        return [origin.lower().rstrip("/") for origin in origins.replace(",", " ").split()]
    return origins


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PARCELDESK_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    anthropic_api_key: SecretStr | None = Field(None, validation_alias="anthropic_api_key")
    anthropic_base_url: HttpUrl = Field(HttpUrl("https://api.anthropic.com"), validation_alias="anthropic_base_url")
    model: str = "claude-sonnet-5-6"
    input_price_usd: Price | None = None
    output_price_usd: Price | None = None
    check_model: str = "claude-haiku-5-5"
    check_input_price_usd: Price | None = None
    check_output_price_usd: Price | None = None
    daily_spend_usd: Price = Decimal(20)
    encoder: str = "Xenova/all-MiniLM-L6-v2"

    demo: bool = False
    data_dir: Path = platformdirs.user_data_path("parceldesk")
    database_url: Annotated[str, Field(pattern=r"^postgres(ql)?(\+psycopg)?://")] | None = Field(None, repr=False)
    keep_days: int = Field(90, ge=1, le=3650)
    admin_password: SecretStr | None = None

    carrier_key: SecretStr | None = None
    carrier_url: HttpUrl = HttpUrl("https://api.easypost.com/v2")
    carrier_webhook_secret: SecretStr | None = None
    carrier_trackers_a_day: int = Field(1000, ge=0)
    imap_url: ImapUrl | None = Field(None, repr=False)
    smtp_url: SmtpUrl | None = Field(None, repr=False)
    support_email: Email | None = None

    shopify_domain: str | None = None
    shopify_client_id: str | None = None
    shopify_client_secret: SecretStr | None = None
    woocommerce_url: HttpUrl | None = None
    woocommerce_key: SecretStr | None = None
    woocommerce_secret: SecretStr | None = None

    widget_origins: Annotated[list[Origin], NoDecode, BeforeValidator(_split)] = []
    widget_secret: SecretStr | None = Field(None, min_length=32)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.smtp_url and not self.support_email:
            raise ValueError("PARCELDESK_SMTP_URL needs PARCELDESK_SUPPORT_EMAIL, the address that mail comes from")
        shopify = (self.shopify_domain, self.shopify_client_id, self.shopify_client_secret)
        if any(shopify) and not all(shopify):
            raise ValueError("Shopify needs all of PARCELDESK_SHOPIFY_DOMAIN, _CLIENT_ID and _CLIENT_SECRET")
        woocommerce = (self.woocommerce_url, self.woocommerce_key, self.woocommerce_secret)
        if any(woocommerce) and not all(woocommerce):
            raise ValueError("WooCommerce needs all of PARCELDESK_WOOCOMMERCE_URL, _KEY and _SECRET")
        if any(woocommerce) and any(shopify):
            raise ValueError("orders come from Shopify or from WooCommerce, so set only one of them")
        if self.carrier_webhook_secret and not self.carrier_key:
            raise ValueError("PARCELDESK_CARRIER_WEBHOOK_SECRET needs PARCELDESK_CARRIER_KEY")
        if self.imap_url and not self.smtp_url:
            raise ValueError("PARCELDESK_IMAP_URL needs PARCELDESK_SMTP_URL, so that staff can answer")
        if self.check_model not in PRICES and None in (self.check_input_price_usd, self.check_output_price_usd):
            raise ValueError("this judge needs PARCELDESK_CHECK_INPUT_PRICE_USD and PARCELDESK_CHECK_OUTPUT_PRICE_USD")
        if self.model not in PRICES and None in (self.input_price_usd, self.output_price_usd):
            raise ValueError(
                "the spend cap needs PARCELDESK_INPUT_PRICE_USD and PARCELDESK_OUTPUT_PRICE_USD for this model"
            )
        return self

    @property
    def prices(self) -> tuple[Decimal, Decimal]:
        listed_in, listed_out = PRICES.get(self.model, (Decimal(0), Decimal(0)))
        return (
            listed_in if self.input_price_usd is None else self.input_price_usd,
            listed_out if self.output_price_usd is None else self.output_price_usd,
        )

    @property
    def shop_database(self) -> Path | str:
        return self.database_url or self.data_dir.expanduser() / "shop.db"

    @property
    def demo_database(self) -> Path:
        return self.data_dir.expanduser() / "demo.db"

    @property
    def names_a_real_shop(self) -> bool:
        named = (self.database_url, self.carrier_key, self.shopify_domain, self.widget_origins, self.widget_secret)
        return any((*named, self.woocommerce_url, self.imap_url)) or "carrier_url" in self.model_fields_set


def load() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        if not first["loc"]:
            raise BadSetting(f"Bad settings: {problem}.") from None
        name = str(first["loc"][0]).upper()
        name = name if name.startswith("ANTHROPIC") else f"PARCELDESK_{name}"
        raise BadSetting(f"Bad setting {name}: {problem}.") from None
