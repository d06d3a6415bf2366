# `make bench` measures hone beside its peers, and `make setup bench` installs them first. bench-accuracy,
# bench-ablation, bench-speed and bench-scaling are its parts; BENCH passes options to one, as in BENCH=--help or
# `make bench-speed BENCH='merge trial'`. Set PYTHON to one that has BoTorch to add that peer.
PYTHON ?= /usr/bin/python3
BENCH_PARTS := accuracy ablation speed scaling
BENCH_KERNELS := $(BUILD)/tests/bench/kernels
run_bench = HONE=$(abspath $(BIN))/hone KERNELS=$(abspath $(BENCH_KERNELS)) $(PYTHON) -B tests/bench/$1.py $(BENCH)

.PHONY: bench $(BENCH_PARTS:%=bench-%)

# One after another even under -j, or they would time each other.
bench: all $(BENCH_KERNELS) | needs-bench
	@$(foreach part,$(BENCH_PARTS),$(call run_bench,$(part)) &&) :

$(BENCH_PARTS:%=bench-%): bench-%: all $(BENCH_KERNELS) | needs-bench
	@$(call run_bench,$*)

$(BENCH_KERNELS): %: %.c.o $(LIBRARY)
	$(call say,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)
