"""Parcel Desk: a support chat for online shops. Start reading at `agent/loop.py`."""
