"""Moved to `staff.reports.activity`."""

from support_tools.staff.reports.activity import recent_calls as recent_calls
