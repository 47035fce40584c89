# Every target makes the environment that it needs.
PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python,\
	$(shell $(name) -c 'import sys; sys.version_info >= (3, 11) and print("$(name)")' 2>/dev/null)))
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test test-oldest lint lint-page bench app test-app screenshots libraries clean
.DELETE_ON_ERROR:

run: $(VENV)/.has-run libraries
	$(BIN)/qtgames $(ARGS)

test: $(VENV)/.has-dev libraries
	$(BIN)/python -m pytest -n auto $(ARGS)

# The tests again, with the lowest version that pyproject.toml allows of each dependency.
test-oldest: libraries
	$(PYTHON) -m venv build/oldest
	build/oldest/bin/python -m pip install --quiet uv
	build/oldest/bin/uv pip compile --quiet --resolution lowest-direct --python build/oldest \
		pyproject.toml > build/oldest/versions.txt
	build/oldest/bin/python -m pip install --quiet --constraint build/oldest/versions.txt \
		--editable '.[dev]'
	build/oldest/bin/python -m pytest -n auto $(ARGS)

lint: $(VENV)/.has-dev lint-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

lint-page: packaging/page/node_modules
	npm --prefix packaging/page run --silent check

packaging/page/node_modules: packaging/page/package.json
	@command -v npm >/dev/null || { echo "The page's checks need Node.js and npm." >&2; exit 1; }
	npm --prefix packaging/page install --silent --no-package-lock --no-audit --no-fund
	@touch $@

# The packaged application's start is measured too. If it cannot be built, the summary says so.
bench: $(VENV)/.has-dev libraries
	-$(if $(filter startup,$(or $(ARGS),startup)),$(MAKE) app)
	$(BIN)/python -m tests.benchmarks $(ARGS)

app: $(VENV)/.has-app libraries
	$(BIN)/python packaging/build_app.py

test-app: app $(VENV)/.has-dev
	$(BIN)/python -m pytest tests/packaging --bundle

screenshots: $(VENV)/.has-dev libraries
	$(BIN)/python -m tests.screenshots
	$(BIN)/python -m tests.screenshots_of_phones

$(VENV)/pyvenv.cfg:
	@test -n "$(PYTHON)" || { echo "qtgames needs Python 3.11 or later." >&2; exit 1; }
	$(PYTHON) -m venv $(VENV) || \
		{ echo "On Debian and Ubuntu, first: sudo apt-get install -y python3-venv" >&2; exit 1; }

$(VENV)/.has-%: pyproject.toml $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.$(if $(filter run,$*),,[$*])'
	@touch $@

# Installs what Qt needs from the system where no password is wanted, and otherwise says how.
libraries: $(VENV)/pyvenv.cfg
	@install=$$($(BIN)/python -I qtgames/common/system_libraries.py); test -z "$$install" || { \
		test "$$(id -u)" = 0 || as_root="sudo -n"; \
		case $$install in apt-get*) $$as_root apt-get update -qq 2>/dev/null;; esac; \
		$$as_root env DEBIAN_FRONTEND=noninteractive $$install 2>/dev/null || { \
			echo "Qt needs more system libraries. Install them with:" >&2; \
			echo "    sudo $$install" >&2; exit 1; }; }

clean:
	rm -rf $(VENV) build dist *.egg-info packaging/page/node_modules
