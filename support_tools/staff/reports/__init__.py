"""The figures on the admin pages, and their export. docs/staff.md says how each is counted."""
