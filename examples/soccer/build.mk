include examples/simulator.mk

$(BUILD)/examples/soccer/soccer: %: %.c.o $(SIMULATOR_SUPPORT)
	$(LINK_SIMULATOR)

check: $(BUILD)/examples/soccer/soccer
