# What the examples' build.mk files share. Each builds its simulator as $(BUILD)/examples/NAME/NAME.
SIMULATOR_SUPPORT := $(BUILD)/examples/simulator.c.o $(LIBRARY)
LINK_SIMULATOR = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)
