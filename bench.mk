# The benchmark. docs/performance.md explains it.

.PHONY: bench

$(BUILD)/karat-bench: $(call objects,$(call sources,tests/bench)) $(GAME)
	$(call quietly,LD) $(LINK) -Wl,--wrap=kt_pool_run $(LIBS)

bench: $(BUILD)/karat-bench $(BUILD)/karat
	$(BUILD)/karat-bench $(BENCH_FLAGS)

# This test replaces malloc(), so it is linked apart from the others.
$(BUILD)/tests/steady/%: $(BUILD)/obj/tests/steady/%.o $(call test_helpers,steady) \
	$(call test_helpers,raster) $(call shader_objects,tests/scene/custom_shaders.c) $(SUPPORT) $(GAME)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(LIBS)
