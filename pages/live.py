"""The checklist that leads from the demo to the owner's own shop."""

from typing import NamedTuple
from urllib.parse import urljoin

import streamlit as st

from support_tools.server import wait
from support_tools.staff import going_live
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.owner()


class Guide(NamedTuple):
    title: str
    how: str
    page: str | None = None
    """Where it is done, if that is in the admin area."""
    lines: tuple[str, ...] = ()
    """For the .env file."""


GUIDES = {
    "name": Guide("Name your shop", "Choose its name, colour, language and time zone.", page="settings"),
    "policies": Guide("Write your policies", "Returns and shipping come first: most shoppers ask.", page="settings"),
    "orders": Guide(
        "Bring in your orders",
        "Upload an export or your own sheet. To sync with Shopify or WooCommerce instead, see docs/orders.md.",
        page="orders",
    ),
    "tracking": Guide(
        "Connect tracking",
        "Live tracking comes from EasyPost. A shop that syncs with Shopify has it without a key.",
        lines=("PARCELDESK_CARRIER_KEY=your-easypost-key",),
    ),
    "mail": Guide(
        "Connect mail",
        "Mail carries your replies, shoppers' codes and delivery notices.",
        lines=(
            "PARCELDESK_SMTP_URL=smtp://user:password@smtp.example.com",
            "PARCELDESK_SUPPORT_EMAIL=help@example.com",
        ),
    ),
    "widget": Guide(
        "Put the chat on your site",
        "Set an admin password and serve over HTTPS, as docs/going-live.md shows. Then list your site, and add the "
        "script to its pages.",
        lines=("PARCELDESK_WIDGET_ORIGINS=https://www.example.com",),
    ),
}


def show(number: int, step: going_live.Step) -> None:
    guide, is_open = GUIDES[step.name], step.state in ("to_do", "problem")
    with st.container(border=True, key=f"panel {step.name}", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            draw("staff.step", number, guide.title, step, guide.how if is_open else "")
            if guide.page and st.button(f"Open {guide.page.title()}", key=step.name):
                st.switch_page(f"pages/{guide.page}.py")
        if is_open and guide.lines:
            st.code("\n".join(guide.lines), None)
        if step.name == "widget":
            script = urljoin(st.context.url or "", "/widget.js")
            st.code(f'<script src="{script}" defer></script>', None)


st.title("Going live", anchor=False)
with st.container(width=760):
    st.caption(
        "Lines that begin with PARCELDESK go in a file named .env, in the folder that you start the server from. "
        "They take effect when you start it again. "
        "Orders, a carrier key or a listed site then replace the demo with your own shop."
    )
    with st.spinner("Checking"):
        steps = wait(going_live.steps(member.setup))
    for number, step in enumerate(steps, 1):
        show(number, step)
