"""The Kibitz server. Its modules are internal: the `kibitz-server` command is the interface."""
