# Each target sets up what it needs in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NODE_TOOLS := tools/node_modules/.package-lock.json
PYTEST := $(BIN)/python -m pytest -q -n auto --dist worksteal
BENCHMARKS ?= "baseline --all" "strength --release build/release" speed finding keys
RELEASE_1_1_0 := 33d24af614efaf27ec6a3fe46ca4fd1dd4241720
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))

.PHONY: demo test test-all lint web playground docs generated compiled bench mutate fuzz package pythons clean

demo: $(VENV)/.core  ## bots play both games; the logs are replayed and audited
	@$(BIN)/python examples/demo.py

test: $(VENV)/.test  ## the quick tests
	$(PYTEST) $(PYTEST_FLAGS)

test-all: $(VENV)/.dev $(NODE_TOOLS)  ## the slow, browser and peer tests
	$(PYTEST) -m "slow or browser or peer" $(PYTEST_FLAGS)

lint: $(VENV)/.dev $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm --prefix tools run --silent lint

web: $(VENV)/.web  ## play in a browser, on localhost
	$(BIN)/fireflies serve

playground: $(VENV)/.dev $(NODE_TOOLS)  ## a static folder that needs no server
	$(BIN)/python -m tools.playground

docs: $(VENV)/.dev  ## the site, in site/
	$(BIN)/mkdocs build --strict --quiet

generated: $(VENV)/.test  ## the pages, pictures and schemas that the library writes
	$(BIN)/python -m tools.generate
	$(BIN)/python -m tools.pictures
	$(BIN)/python -m tools.screen_art

compiled: $(VENV)/.core  ## this tree, compiled, in build/compiled
	FIREFLIES_PURE=0 $(PIP) --no-deps --upgrade --target build/compiled .

bench: $(VENV)/.dev compiled build/release  ## speed and strength beside 1.1.0 and OpenSpiel
	@status=0; for name in $(BENCHMARKS); do \
		PYTHONPATH=$(CURDIR)/build/compiled $(BIN)/python -m tools.benchmarks.$$name || status=1; \
	done; exit $$status

mutate: $(VENV)/.deep  ## mutation testing of the rules, the log and the audit
	$(BIN)/python -m tools.mutate

fuzz: $(VENV)/.deep  ## each parser under atheris, for FUZZ_SECONDS
	$(BIN)/python -m tools.fuzz --seconds $(or $(FUZZ_SECONDS),600)

package: $(VENV)/.dev  ## the wheel and the sdist, checked and tried outside this folder
	$(BIN)/python -m tools.package

pythons: $(VENV)/.dev  ## the quick tests on each Python, and on the lowest dependencies
	$(BIN)/python -m tools.pythons $(PYTHONS_FLAGS)

clean:
	rm -rf .venv* build dist site tools/build tools/node_modules

build/release: | $(VENV)/.core
	FIREFLIES_PURE=0 $(PIP) --no-deps --target $@ "git+file://$(CURDIR)@$(RELEASE_1_1_0)"

# An environment is kept if it works. Otherwise its links to Python go first, since `venv` would
# leave them pointing at the old one.
$(VENV)/.core: pyproject.toml
	@echo "Setting up $(VENV) ..."
	@$(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null || { \
		$(PYTHON) -c '$(NEW_ENOUGH)' || { \
			echo "fireflies needs Python 3.11 or later: name one, as in make PYTHON=python3.12" >&2; \
			exit 1; \
		}; \
		rm -f $(BIN)/python*; \
		$(PYTHON) -m venv $(VENV); \
	}
	@FIREFLIES_PURE=1 $(PIP) -e .
	@touch $@

$(VENV)/.web: $(VENV)/.core
	FIREFLIES_PURE=1 $(PIP) -e ".[web]"
	@touch $@

$(NODE_TOOLS): tools/package-lock.json
	npm --prefix tools ci --silent --no-audit --no-fund
	@touch $@

$(VENV)/.test: $(VENV)/.core tools/requirements/test.txt
	FIREFLIES_PURE=1 $(PIP) -e ".[dask,pettingzoo,plot,signing,testing,web]" -r tools/requirements/test.txt
	@touch $@

$(VENV)/.dev: $(VENV)/.test tools/requirements/dev.txt
	$(PIP) -r tools/requirements/dev.txt
	@touch $@

$(VENV)/.deep: $(VENV)/.test tools/requirements/deep.txt
	$(PIP) -r tools/requirements/deep.txt
	@touch $@
