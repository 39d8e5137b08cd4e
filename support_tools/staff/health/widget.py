"""Whether the chat opens on the shop's site."""

from support_tools.domain import words
from support_tools.domain.findings import Finding
from support_tools.store import widget_refusals
from support_tools.wiring import Setup


async def check(setup: Setup) -> Finding:
    origins, latest = setup.settings.widget_origins, await setup.database.read(widget_refusals.refusals)
    if (site := latest.get("site")) and site.detail not in origins:
        detail = f"A page on {site.detail} tried to open the chat {words.ago(site.at)}, and was refused."
        return Finding("Widget", "problem", detail, "If that site is yours, add it to PARCELDESK_WIDGET_ORIGINS.")
    if not origins:
        return Finding("Widget", "off", "No site may show the chat.", "Set PARCELDESK_WIDGET_ORIGINS.")
    if token := latest.get("token"):
        detail = f"The latest customer token was refused {words.ago(token.at)}. {token.detail}"
        return Finding("Widget", "problem", detail, "Check how your shop makes its tokens.")
    return Finding("Widget", "ok", f"The chat may be shown on {', '.join(origins)}.")
