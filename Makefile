PYTHON ?= python3
BIN := .venv/bin
QUICK := tests/rules tests/protocol \
	$(patsubst %,tests/server/test_%.py,actions advice crash deals players watching)

.PHONY: run quick test lint bench pins

run: .venv/.run
	$(BIN)/kibitz-server $(ARGS)

# The rules, the protocol and the server's core, on SQLite.
quick: .venv/.dev
	$(BIN)/pytest -n 2 -m 'not slow' -k 'not postgres' $(QUICK) $(ARGS)

# A third worker uses the time that two spend waiting. In the order of their names the long browser
# files come first, where xdist's own order would leave them to the end.
test: .venv/.dev
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m tests.bench $(ARGS)

.PHONY: docs
docs: .venv/.dev
	$(BIN)/python -m tests.manual.generate

# Brings the catalogues up to date with the source. ARGS=it starts one for Italian.
.PHONY: messages
messages: .venv/.dev
	$(BIN)/python -m tests.languages.templates $(ARGS)

# Needs uv.
pins:
	sed -i.old '/==/!d' requirements.txt && rm requirements.txt.old
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra dev -c requirements.txt -o tests/requirements.txt
	printf '# Kibitz itself, for platforms that install this file and nothing else.\n.\n' >> requirements.txt

.venv/.run: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Kibitz needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	grep == requirements.txt > .venv/pins.txt
	$(BIN)/pip install -q -c .venv/pins.txt -e .
	@touch $@

.venv/.dev: .venv/.run tests/requirements.txt
	$(BIN)/pip install -q -r tests/requirements.txt
	@touch $@
