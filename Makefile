PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# Raspberry Pi OS supplies lgpio and evdev, which have no wheels for it.
ON_A_PI := $(shell grep -qs 'Raspberry Pi' /proc/device-tree/model && echo yes)
RUN_PACKAGES := libportaudio2 alsa-utils espeak-ng fontconfig fonts-wqy-microhei fonts-noto-core \
	$(if $(ON_A_PI),python3-lgpio python3-evdev libatomic1 \
	libdrm2 libgbm1 libegl1 libgles2 libgl1-mesa-dri)
TEST_PACKAGES := gcc libc6-dev linux-libc-dev pulseaudio pulseaudio-utils libasound2-plugins \
	xvfb xdotool shellcheck systemd openssh-client
LGPIO_BUILD_PACKAGES := gcc libc6-dev make swig python3-dev

.PHONY: run test test-networks test-benchmarks lint

run: $(VENV)/installed
	@sh .ci/debian-packages.sh $(RUN_PACKAGES)
	@[ -e $(VENV)/model-installed ] || { $(BIN)/referee models install && touch $(VENV)/model-installed; } \
		|| echo "Carrying on, as taught voices need no model. The next make run will try again."
	@if [ -t 0 ] || [ -n "$(ON_A_PI)$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; \
		then exec $(BIN)/referee play; \
		else echo "There is no display, terminal or GPIO to play with, so here is the demo."; \
		exec $(BIN)/referee demo; fi

# The end-to-end tests wait on a real clock, so they get more workers than cores, and run apart.
test: $(VENV)/installed-for-tests
	@sh .ci/debian-packages.sh $(RUN_PACKAGES) $(TEST_PACKAGES)
	$(BIN)/pytest --numprocesses 6 --dist worksteal tests/end_to_end
	$(BIN)/pytest --numprocesses 4 --dist worksteal --ignore tests/end_to_end \
		--ignore tests/networks

# These are apart because PyTorch is a large download, which nothing else here needs.
test-networks: $(VENV)/installed-for-tests
	@$(BIN)/python -c 'import torch' 2>/dev/null || $(BIN)/pip install --quiet --editable '.[networks]'
	$(BIN)/pytest tests/networks

test-benchmarks: $(VENV)/installed-for-tests
	@sh .ci/debian-packages.sh $(RUN_PACKAGES) $(TEST_PACKAGES)
	$(BIN)/python -m tests.tools.benchmarks.smallest

lint: $(VENV)/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing the referee into $(VENV)"
	@$(BIN)/pip install --quiet --editable . && touch $@

$(VENV)/installed-for-tests: pyproject.toml | $(BIN)/pip
	@$(BIN)/python -c 'import sys; sys.exit(sys.version_info >= (3, 13))' || \
		sh .ci/debian-packages.sh $(LGPIO_BUILD_PACKAGES)
	@echo "Installing the referee and its test tools into $(VENV)"
	@$(BIN)/pip install --quiet --editable '.[dev]' && touch $@ $(VENV)/installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed: name one, as in make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh .ci/debian-packages.sh python3-venv
	$(PYTHON) -m venv $(if $(ON_A_PI),--system-site-packages) $(VENV)
