web: kibitz-server --host all
release: kibitz-server migrate
