"""Orders and tracking from Shopify's GraphQL Admin API."""

from support_tools.orders.shopify.source import Shopify
from support_tools.orders.shopify.tracking import ShopifyTracking
from support_tools.orders.source import SyncFailed

__all__ = ["Shopify", "ShopifyTracking", "SyncFailed"]
