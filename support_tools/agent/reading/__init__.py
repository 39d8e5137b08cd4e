"""Reads a shopper's message, and the shop's policies, with no language model."""

from support_tools.agent.reading.reader import reader_with

__all__ = ["reader_with"]
