"""Order files and Shopify, into the store."""
