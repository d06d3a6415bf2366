# make            build the tools in bin/             make install     PREFIX=/usr/local DESTDIR=
# make setup      install the missing packages        make uninstall
# make demo       learn a model of XFOIL              make deb         a Debian package in build/
# make check      run the tests                       make lint        format, clang-tidy and shellcheck
VERSION := 0.1.0
BUILD ?= build
BIN ?= bin
GOALS := $(filter-out setup,$(MAKECMDGOALS))

.DELETE_ON_ERROR:

ifeq ($(GOALS),$(MAKECMDGOALS))
include .make/build.mk .make/install.mk .make/lint.mk tests/tests.mk
-include $(wildcard examples/*/build.mk tests/*/*.mk)
else
# Flags come from packages that setup has yet to install, so a second make takes the other goals, on every core.
.PHONY: setup $(GOALS)

setup:
	@.make/packages install $(if $(GOALS),build $(GOALS),build demo check)
	+@$(if $(GOALS),$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS))$(filter clean,$(GOALS)),,-j$$(nproc)) $(GOALS))

$(GOALS): setup
	@:
endif
