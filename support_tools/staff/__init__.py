"""The staff's door: accounts, the inbox, reports and the health checks."""
