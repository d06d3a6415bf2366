include examples/simulator.mk

$(BUILD)/examples/surface/surface: %: %.c.o $(SIMULATOR_SUPPORT)
	$(LINK_SIMULATOR)

check: $(BUILD)/examples/surface/surface
