"""Alembic's entry point. `Database.migrate` hands over its open transaction."""

from alembic import context

from support_tools.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
