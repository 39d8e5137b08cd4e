"""Moved to `staff.health.doctor`."""

from support_tools.staff.health.doctor import PARTS as PARTS
from support_tools.staff.health.doctor import Finding as Finding
from support_tools.staff.health.doctor import database_down as database_down
from support_tools.staff.health.doctor import examine as examine
