"""Live tracking from EasyPost."""
