# The library, the tools and the demo. STRICT=1 makes warnings errors, and V=1 shows whole commands.
CFLAGS ?= -O3 -g

PACKAGES := openblas lapacke nlopt muparser zlib
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wundef $(if $(STRICT),-Werror)
C_WARNINGS := $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
HONE_CPPFLAGS := -Ilib -D_GNU_SOURCE -DHONE_VERSION='"$(VERSION)"' \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I $(PACKAGES) 2>/dev/null))
HONE_CFLAGS := -std=c11 -include lib/base/banned.h -pthread -fPIC -fvisibility=hidden -fopenmp-simd -fno-math-errno \
	-fno-trapping-math -ffp-contract=fast $(C_WARNINGS)
HONE_CXXFLAGS := -std=c++17 -fPIC -fvisibility=hidden -fno-exceptions $(WARNINGS)
# --as-needed keeps OpenBLAS, which is slow to start, out of the tools that do not use it.
LIBS := -pthread -Wl,--as-needed -lcsv $(shell pkg-config --libs $(PACKAGES) 2>/dev/null) -l:libstdc++.a -lmvec -lm

LIBRARY := $(BUILD)/libhone-internal.a
OBJECTS := $(patsubst %,$(BUILD)/%.o,$(wildcard lib/*/*.c lib/*/*.cpp))
API_OBJECTS := $(filter $(BUILD)/lib/api/%,$(OBJECTS))
SONAME := libhone.so.0
SHARED_LIBRARY := $(BUILD)/libhone.so
TOOLS := $(patsubst bin/%.c,$(BIN)/%,$(wildcard bin/*.c))

# In a recipe: $(call say,VERB) COMMAND
say = $(if $(V)$(findstring s,$(firstword -$(MAKEFLAGS))),,@echo '$(1) $@';)

.SECONDARY:
.PHONY: all demo clean

all: $(TOOLS) $(SHARED_LIBRARY) $(filter-out ./pipelines,$(dir $(BIN))pipelines)

demo: all | needs-demo
	examples/airfoil/run

clean:
	$(RM) -r $(BUILD) $(TOOLS)

# Names the packages that are missing for a goal.
needs-%:
	@.make/packages check $*

$(BUILD)/has-packages:
	@.make/packages check build
	@mkdir -p $(@D) && touch $@

$(BUILD)/%.c.o: %.c | $(BUILD)/has-packages
	@mkdir -p $(@D)
	$(call say,CC) $(CC) $(HONE_CPPFLAGS) $(CPPFLAGS) $(HONE_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/%.cpp.o: %.cpp | $(BUILD)/has-packages
	@mkdir -p $(@D)
	$(call say,CXX) $(CXX) $(HONE_CPPFLAGS) $(CPPFLAGS) $(HONE_CXXFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(LIBRARY): $(OBJECTS)
	@$(RM) $@
	$(call say,AR) $(AR) rcs $@ $^

$(TOOLS): $(BIN)/%: $(BUILD)/bin/%.c.o $(LIBRARY)
	@mkdir -p $(@D)
	$(call say,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(SHARED_LIBRARY): $(API_OBJECTS) $(LIBRARY)
	$(call say,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -Wl,--version-script=.make/exports.map \
		-o $(BUILD)/$(SONAME) $^ $(LIBS)
	@ln -sf $(SONAME) $@

# hone looks for the pipelines next to its own folder, wherever that is built.
%/pipelines:
	@mkdir -p $(@D) && ln -sfn "$(CURDIR)/pipelines" $@

-include $(wildcard $(addprefix $(BUILD)/,bin/*.d lib/*/*.d tests/*/*.d examples/*.d examples/*/*.d))
