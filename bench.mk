# The benchmark. docs/performance.md explains it.

.PHONY: bench

$(BUILD)/karat-bench: $(call objects,$(call sources,tests/bench)) $(GAME)
	$(call quietly,LD) $(LINK) -Wl,--wrap=kt_pool_run $(GOLDEN_LIBS)

bench: $(BUILD)/karat-bench $(BUILD)/karat
	$(BUILD)/karat-bench $(BENCH_FLAGS)
