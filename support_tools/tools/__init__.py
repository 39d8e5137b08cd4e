"""What the assistant can do. To add a tool, write one typed function and list it here."""

from support_tools.tools.codes import enter_code, send_code
from support_tools.tools.orders import list_orders, lookup_order
from support_tools.tools.policies import look_up_policy
from support_tools.tools.tickets import open_ticket
from support_tools.tools.tracking import get_tracking_status
from support_tools.tools.watches import stop_watching, watch_order

TOOLS = (
    lookup_order,
    get_tracking_status,
    list_orders,
    look_up_policy,
    open_ticket,
    watch_order,
    stop_watching,
    send_code,
    enter_code,
)
