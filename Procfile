web: kibitz-server --host 0.0.0.0
release: kibitz-server migrate
