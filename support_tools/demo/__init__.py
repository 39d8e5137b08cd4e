"""The demo shop, its carrier simulator and the outage switches."""
