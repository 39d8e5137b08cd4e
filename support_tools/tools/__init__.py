"""What the assistant can do. To add a tool, write one typed function and list it here."""

from support_tools.tools.codes import enter_code, send_code
from support_tools.tools.orders import list_orders, lookup_order
from support_tools.tools.policies import look_up_policy
from support_tools.tools.tickets import add_to_request, check_requests, open_ticket, withdraw_request
from support_tools.tools.tracking import get_tracking_status
from support_tools.tools.watches import stop_watching, watch_order

TOOLS = (
    lookup_order,
    get_tracking_status,
    list_orders,
    look_up_policy,
    open_ticket,
    check_requests,
    add_to_request,
    withdraw_request,
    watch_order,
    stop_watching,
    send_code,
    enter_code,
)
