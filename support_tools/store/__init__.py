"""The database. Each query is a function that takes a connection; `Database` lends the connection."""
