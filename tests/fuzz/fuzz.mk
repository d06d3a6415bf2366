# `make fuzz` runs a libFuzzer target for each tests/fuzz/NAME_fuzz.c, and `make fuzz-NAME` just one. A target starts
# from tests/fuzz/seeds/NAME, and keeps what it learns, and any input that breaks it, in $(BUILD)/fuzz/NAME.
FUZZ_SECONDS ?= 600
FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_CFLAGS := -O1 -g -Wno-pass-failed -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)

fuzz: $(FUZZ_NAMES:%=fuzz-%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: | fuzzers
	mkdir -p $(BUILD)/fuzz/$*/corpus
	$(BUILD)/fuzz/$*_fuzz -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=$(BUILD)/fuzz/$*/ \
		$(BUILD)/fuzz/$*/corpus $(wildcard tests/fuzz/seeds/$*)

# The seeds of models are trained afresh, so that they keep up with the learners.
fuzz-model: fuzz-model-seeds

.PHONY: fuzz-model-seeds
fuzz-model-seeds: all
	mkdir -p $(BUILD)/fuzz/model/corpus
	tests/fuzz/train-seeds $(BIN)/hone $(BUILD)/fuzz/model/corpus

.PHONY: fuzzers
fuzzers: | needs-fuzz
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CXX=clang++ CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ_NAMES:%=$(BUILD)/fuzz/%_fuzz)

$(BUILD)/%_fuzz: $(BUILD)/tests/fuzz/%_fuzz.c.o $(BUILD)/tests/fuzz/fuzz.c.o $(LIBRARY)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)
