"""Alembic's entry point. The caller owns the connection and its transaction."""

from alembic import context

given = context.config.attributes
context.configure(
    connection=given["connection"], transactional_ddl=True, on_version_apply=given.get("after_each")
)
context.run_migrations()
