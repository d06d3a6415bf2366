# What the code is held to besides its tests. clang-tidy runs again only on what has changed.
CODE_FOLDERS := bin lib pipelines tests examples .make .ci
C_FILES = $(shell find $(CODE_FOLDERS) -name '*.[ch]' -o -name '*.cpp')
SHELL_FILES = $(shell grep -rlIE '^\#!.*(/| )(ba)?sh$$|^\# shellcheck shell=' $(CODE_FOLDERS))
TIDIED := $(patsubst %,$(BUILD)/%.tidy,$(filter %.c,$(C_FILES)))
# Most of clang-tidy's time goes on functions that use up the analyzer's budget of steps. Its default is 225000.
ANALYZER_STEPS ?= 75000

.PHONY: lint lint-format lint-shell lint-tidy

lint: lint-format lint-shell lint-tidy

lint-format: | needs-lint
	@clang-format --dry-run --Werror $(C_FILES)

lint-shell: | needs-lint
	@shellcheck $(SHELL_FILES)

lint-tidy: $(TIDIED)

$(BUILD)/%.tidy: % .clang-tidy $(filter %.h,$(C_FILES)) | needs-lint
	@mkdir -p $(@D)
	$(call say,TIDY) clang-tidy --quiet $< -- $(HONE_CPPFLAGS) -Ilib/api -Itests -Iexamples -std=c11 -fopenmp-simd \
		-fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS)
	@touch $@
