include examples/simulator.mk

$(BUILD)/examples/kick/kick: %: %.c.o $(SIMULATOR_SUPPORT)
	$(LINK_SIMULATOR) -lode

check: $(BUILD)/examples/kick/kick
