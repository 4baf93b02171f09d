# Needs Python 3.11+, Node 20+ and make. Everything else is installed into .venv/ and node_modules/.
PYTHON ?= python3
BIN := .venv/bin
BIOME := node_modules/.bin/biome
TEMPLATES := py/secondwind/ui
READY := .venv/.installed node_modules/.installed
# Container images often set this. Each of the tests' many Pythons would then compile its libraries anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run build test pytest quick lint format browser bench engines screenshots coverage wheel lock clean

run: build
	$(BIN)/secondwind

# SITE_URL=https://... tells dist/second-wind.html where its links should point.
build: $(READY)
	$(BIN)/python -m secondwind.site.build

# The hash seed orders sets. It is fixed so that a failure repeats: try others with PYTHONHASHSEED=random.
PYTHONHASHSEED ?= 0
test:
	$(MAKE) --no-print-directory -j3 lint pytest

pytest: build browser
	PYTHONHASHSEED=$(PYTHONHASHSEED) $(BIN)/pytest -q -n 2 --dist loadfile --no-loadscope-reorder

quick: $(READY)
	$(BIN)/pytest -q -n 2 --dist worksteal -m "not slow" --ignore tests/browser --ignore tests/site

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIOME) check --error-on-warnings
	$(BIN)/djlint $(TEMPLATES) --lint --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIOME) format --write
	$(BIN)/djlint $(TEMPLATES) --reformat --quiet --warn

browser: $(READY)
	$(BIN)/python -m tests.browser.harness

bench: build browser
	$(BIN)/python -m tests.bench.report

# Needs Firefox, WebKitGTK and Mosquitto: see docs/hosting.md.
engines: build browser
	$(BIN)/pytest -q -rP tests/engines/test_journey.py tests/engines/test_mosquitto.py

screenshots: build browser
	PYTHONPATH=. $(BIN)/python tests/browser/screenshots.py

coverage: $(READY)
	$(BIN)/pytest -q --ignore tests/browser --ignore tests/site --ignore tests/ui \
		$(addprefix --cov=secondwind.,core mechanics campaign fudge games files) \
		--cov-branch --cov-report=term-missing:skip-covered

wheel: $(READY)
	$(BIN)/pip wheel --quiet --no-deps --no-build-isolation --wheel-dir dist .

# Run after changing the dependencies in pyproject.toml or package.json. UPGRADE=--upgrade also moves Python's pins.
LOCK = $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate $(UPGRADE)
lock:
	$(LOCK) pyproject.toml -o requirements/runtime.txt
	$(LOCK) pyproject.toml --extra table --group build --group dev -c requirements/runtime.txt -o requirements/dev.txt
	npm install --package-lock-only --omit-lockfile-registry-resolved --ignore-scripts --no-audit --no-fund

clean:
	rm -rf dist build

# The lock is whole. Left to resolve, an old pip takes coverage[toml] for an unpinned package and stops.
.venv/.installed: requirements/dev.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Second Wind needs Python 3.11 or newer.")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --no-deps --require-hashes -r requirements/dev.txt
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

node_modules/.installed: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
