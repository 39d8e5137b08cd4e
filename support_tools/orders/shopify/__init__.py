"""Orders and tracking from Shopify's GraphQL Admin API."""

from support_tools.orders.shopify.source import Shopify
from support_tools.orders.shopify.tracking import ShopifyTracking

__all__ = ["Shopify", "ShopifyTracking"]
