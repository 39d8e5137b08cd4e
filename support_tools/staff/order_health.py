"""Moved to `staff.health.orders`."""

from support_tools.staff.health.orders import from_records as from_records
