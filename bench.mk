# The benchmark. docs/performance.md explains it.

.PHONY: bench bench-pictures

$(BUILD)/karat-bench: $(call objects,$(filter-out %_test.c,$(call sources,tests/bench))) $(GAME)
	$(call quietly,LD) $(LINK) -Wl,--wrap=kt_pool_run $(LIBS)

bench: $(BUILD)/karat-bench $(BUILD)/karat
	$(BUILD)/karat-bench $(BENCH_FLAGS)

# Runs each row once, only to check that both renderers draw the same picture.
bench-pictures: $(BUILD)/karat-bench
	root=.; . tests/support/assets.sh; rows=game-lit; ! have_assets || rows="$(BENCH_ROWS)"; \
		$< --frames 1 --size 640x360 frames $$rows

$(BUILD)/tests/bench/%: $(BUILD)/obj/tests/bench/%.o $(call objects,tests/bench/pictures.c) $(SUPPORT) $(LIBRARY)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(LIBS)

# This test replaces malloc(), so it is linked apart from the others.
$(BUILD)/tests/steady/%: $(BUILD)/obj/tests/steady/%.o $(call test_helpers,steady) \
	$(call test_helpers,raster) $(call shader_objects,tests/scene/custom_shaders.c) $(SUPPORT) $(GAME)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(LIBS)
