"""Moved to `staff.health.claude`."""

from support_tools.staff.health.claude import check_judge as check_judge
from support_tools.staff.health.claude import check_model as check_model
from support_tools.staff.health.claude import todays_spend as todays_spend
