# A Check program for each tests/FOLDER/NAME_test.c, and the shell tests in tests/shell.
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/*_test.c))
TEST_SUPPORT := $(patsubst %,$(BUILD)/%.o,$(wildcard tests/support/*.c))
SHELL_TESTS := $(wildcard tests/shell/*_test.sh)

.PHONY: check

$(BUILD)/tests/%.o: HONE_CPPFLAGS += -Itests

$(UNIT_TESTS): %: %.c.o $(TEST_SUPPORT) $(LIBRARY)
	$(call say,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs check) $(LIBS)

check: all $(UNIT_TESTS) | needs-check
	@BIN="$(abspath $(BIN))" BUILD="$(abspath $(BUILD))" tests/run $(UNIT_TESTS) $(SHELL_TESTS)
