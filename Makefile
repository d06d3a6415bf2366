VERSION := 0.1.0
BUILD ?= build
BIN ?= bin
CFLAGS ?= -O3 -g

PACKAGES := openblas lapacke nlopt muparser zlib
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wundef $(if $(STRICT),-Werror)
C_WARNINGS := $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
HONE_CPPFLAGS := -Ilib -D_GNU_SOURCE -DHONE_VERSION='"$(VERSION)"' \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I $(PACKAGES)))
HONE_CFLAGS := -std=c11 -pthread -fPIC -fvisibility=hidden -fopenmp-simd -fno-math-errno -fno-trapping-math \
	-ffp-contract=fast $(C_WARNINGS)
# --as-needed keeps OpenBLAS, which is slow to start, out of the tools that do not use it.
LIBS := -pthread -Wl,--as-needed -lcsv $(shell pkg-config --libs $(PACKAGES)) -l:libstdc++.a -lmvec -lm

LIBRARY := $(BUILD)/libhone-internal.a
OBJECTS := $(patsubst %,$(BUILD)/%.o,$(wildcard lib/*/*.c lib/*/*.cpp))
TOOLS := $(patsubst bin/%.c,$(BIN)/%,$(wildcard bin/*.c))

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean

all: $(TOOLS) $(filter-out ./pipelines,$(dir $(BIN))pipelines)

# hone looks for the pipelines next to its own folder, wherever that is built.
%/pipelines:
	@mkdir -p $(@D)
	ln -sfn "$(CURDIR)/pipelines" $@

$(BUILD)/%.c.o: %.c
	@mkdir -p $(@D)
	$(CC) $(HONE_CPPFLAGS) $(CPPFLAGS) $(HONE_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/%.cpp.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) $(HONE_CPPFLAGS) $(CPPFLAGS) -std=c++17 -fPIC -fvisibility=hidden -fno-exceptions $(WARNINGS) $(CFLAGS) \
		-MMD -MP -c -o $@ $<

$(LIBRARY): $(OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

$(TOOLS): $(BIN)/%: $(BUILD)/bin/%.c.o $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

clean:
	$(RM) -r $(BUILD) $(TOOLS)

include tests/tests.mk
-include $(wildcard examples/*/build.mk tests/bench/bench.mk tests/fuzz/fuzz.mk)
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
