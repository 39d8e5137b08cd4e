"""Sending and receiving email."""
