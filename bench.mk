# The benchmark. docs/performance.md explains it.

.PHONY: bench bench-programs bench-pictures

$(BUILD)/karat-bench: $(call objects,$(filter-out %_test.c,$(wildcard tests/bench/*.c))) $(GAME)
	$(call quietly,LD) $(LINK) -Wl,--wrap=kt_pool_run $(LIBS)

# The workers that draw through a GL driver: one of the benchmark's own, and glmark2 with a library.
bench_objects = $(call objects,$(patsubst %,tests/bench/%.c,gl/turns serving machine $(1)))
$(BUILD)/karat-bench-gl: $(call bench_objects,gl/main gl/flat gl/solid rows scene entities) $(GAME)
	$(call quietly,LD) $(LINK) -Wl,--as-needed $(call libraries,egl glesv2) $(LIBS)
$(BUILD)/libkarat-bench-glmark.so: $(call bench_objects,gl/glmark) $(base.archives)
	$(call quietly,LD) $(LINK) -shared -Wl,--as-needed,--exclude-libs,ALL $(call libraries,glesv2) $(LIBS)

bench-programs: $(BUILD)/karat-bench $(if $(DRIVER),$(DRIVER_FILES) $(BUILD)/karat-bench-gl $(BUILD)/libkarat-bench-glmark.so)

# glmark2 needs an X server, even off the screen.
bench: bench-programs $(BUILD)/karat
	$(if $(DISPLAY),,$(if $(shell command -v xvfb-run),xvfb-run -a -s '-noreset -screen 0 1920x1080x24')) \
		$(BUILD)/karat-bench $(BENCH_FLAGS)

# Runs each row once, only to check that both renderers draw the same picture.
bench-pictures: bench-programs
	root=.; . tests/support/assets.sh; rows=game-lit; ! have_assets || rows="$(BENCH_ROWS)"; \
		$(BUILD)/karat-bench --quick --frames 1 --size 640x360 frames $(if $(BENCH_ROWS),$(if $(DRIVER),driver)) $$rows

$(BUILD)/tests/bench/%: $(BUILD)/obj/tests/bench/%.o $(call objects,tests/bench/pictures.c) $(SUPPORT) $(LIBRARY)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(LIBS)

# This test replaces malloc(), so it is linked apart from the others.
$(BUILD)/tests/steady/%: $(BUILD)/obj/tests/steady/%.o $(call test_helpers,steady) \
	$(call test_helpers,raster) $(call shader_objects,tests/scene/custom_shaders.c) $(SUPPORT) $(GAME)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(LIBS)
