"""Getting messages to many connections, and to other servers."""
