# What the code is held to besides its tests. clang-tidy runs again only on what has changed.
CODE_FOLDERS := bin lib pipelines tests examples .make .ci
C_FILES = $(shell find $(CODE_FOLDERS) -name '*.[ch]' -o -name '*.cpp')
SHELL_FILES = $(shell grep -rlIE '^\#!.*(/| )(ba)?sh$$|^\# shellcheck shell=' $(CODE_FOLDERS))
TIDIED := $(patsubst %,$(BUILD)/%.tidy,$(filter %.c,$(C_FILES)))

.PHONY: lint lint-format lint-shell lint-tidy

lint: lint-format lint-shell lint-tidy

lint-format: | needs-lint
	@clang-format --dry-run --Werror $(C_FILES)

lint-shell: | needs-lint
	@shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_FILES)

lint-tidy: $(TIDIED)

$(BUILD)/%.tidy: % .clang-tidy $(filter %.h,$(C_FILES)) | needs-lint
	@mkdir -p $(@D)
	$(call say,TIDY) clang-tidy --quiet $< -- $(HONE_CPPFLAGS) -Ilib/api -Itests -Iexamples -std=c11 -fopenmp-simd \
		-fno-caret-diagnostics
	@touch $@
