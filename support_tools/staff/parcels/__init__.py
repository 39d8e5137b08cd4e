"""What staff see of parcels, and what they can do about those in trouble."""
