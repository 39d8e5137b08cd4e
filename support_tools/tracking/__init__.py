"""Where a parcel is, and what that means for the shopper."""
