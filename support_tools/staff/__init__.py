"""What staff can see and do. The admin pages and the command line call this, and never the store."""
