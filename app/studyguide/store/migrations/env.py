"""Alembic runs this file. `store.formats.migrate` lends it a transaction that has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
