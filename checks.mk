# Checks that need builds of their own.
#
# make release-check  every check in full, of which .ci/run takes samples
# make sanitize       the tests under ASan and UBSan, built by Clang (it takes TESTS too)
# make fuzz           each fuzz target for FUZZ_SECONDS of CPU time; `make fuzz/scene` runs one
# make random-shaders 10,000 random GLSL shaders against a naive evaluator
# make races          two contexts at once, also through the GL driver, under ThreadSanitizer
# make faults         fail every allocation in turn, of which `make test` tries a few for each call stack
# make test-webgl     the whole suite in Chromium, and then each mistake of tests/webgl planted in it
# make test-playwright   the recipe of docs/webgl.md, which installs Playwright from npm

.PHONY: test-playwright release-check every-object random-shaders taps-are-free test-webgl sanitize sanitize-sample fuzz fuzzer races faults

# --- Before a release ----------------------------------------------------------------------------

# They run one by one, because several use this build.
RELEASE_GOALS := every-object test random-shaders mode-guards taps-are-free lint test-docs test-old-programs \
	test-minimal test-small test-install test-webgl test-playwright faults sanitize races same-bits cross cross-driver \
	bench-pictures
release-check:
	+@root=$$PWD; . tests/support/require.sh; for goal in $(RELEASE_GOALS); do \
		printf '\n== make %s\n' $$goal; $(MAKE) WERROR=1 $$goal || exit; done

# So that the compiler's warnings reach the files that no test links.
every-object: programs $(call objects,$(filter-out %_shaders.c,$(call sources,tests))) \
	$(call shader_objects,$(filter %_shaders.c,$(call sources,tests)))

random-shaders:
	+KARAT_GLSL_SEEDS=10000 $(MAKE) test TESTS=glsl/oracle

taps-are-free:
	sh tests/taps-are-free.sh

test-webgl: $(BUILD)/karat
	node examples/webgl/draw.mjs $< golden/suite $(BUILD)/webgl
	$< test golden/suite --images $(BUILD)/webgl --failures $(BUILD)/failures \
		--expect examples/webgl/swiftshader.txt
	node tests/webgl/plant.mjs $<

test-playwright: $(BUILD)/karat $(DRIVER_FILES)
	rm -rf $(BUILD)/playwright && cp -R examples/gl/web $(BUILD)/playwright
	cd $(BUILD)/playwright && npm install --prefix . --no-audit --no-fund @playwright/test@1.66.1 && \
		../karat run -- npx playwright test --update-snapshots && \
		../karat run --threads 3 --frame last --capture garden -- npx playwright test && \
		../karat compare *-snapshots/garden*.png garden

# --- Sanitizers ----------------------------------------------------------------------------------

# Hiding __OPTIMIZE__ stops the forced inlining, which takes minutes to instrument. Instrumented
# loops cannot always be unrolled as their pragmas ask.
sanitized = CC=clang CPPFLAGS="-U__OPTIMIZE__ -Wno-pass-failed" \
	CFLAGS="$(1) -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all"

sanitize:
	+$(MAKE) BUILD=$(BUILD)/sanitized $(call sanitized,-O1) every-object test

# Only the instruction set that most tests use is optimised, which compiles in a third of the time.
# It draws the whole suite, and each of the others one scene that has every feature. Its GL driver
# must give this build's bits.
SAMPLED := $(BUILD)/sanitized-sample
best_isa = $(firstword $(shell $(BUILD)/karat isa))
driven_in = $(if $(DRIVER),$(addprefix $(1)/,$(DRIVEN)))
sanitize-sample: $(BUILD)/karat $(call driven_in,$(BUILD))
	+$(MAKE) BUILD=$(SAMPLED) $(call sanitized,-O0) ISA_FLAGS_$(best_isa)='$(ISA_FLAGS_$(best_isa)) -O1' \
		every-object test $(call driven_in,$(SAMPLED))
	$(if $(DRIVER),sh tests/cross/driver.sh $(BUILD) $(SAMPLED))
	$(SAMPLED)/karat test golden/suite --failures $(SAMPLED)/failures
	for isa in $$($< isa); do $(SAMPLED)/karat test golden/suite --failures $(SAMPLED)/failures \
		--name 34-combined/1-everything --isa $$isa --threads 7 || exit; done

# --- Fuzzing -------------------------------------------------------------------------------------

FUZZ_TARGETS := scene values x model gltf replay save raster frame spirv ir
FUZZ_SECONDS ?= 600
FUZZ := $(BUILD)/fuzz
FUZZ_OBJECTS := $(call objects,$(filter-out %_test.c,$(wildcard tests/fuzz/*.c))) $(SUPPORT) \
	$(call test_helpers,glsl)

$(BUILD)/tests/fuzz/%: $(BUILD)/obj/tests/fuzz/%.o $(FUZZ_OBJECTS) $(GAME)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(GAME_LIBS)
$(BUILD)/karat-fuzz: $(call objects,tests/fuzz/driver/main.c) $(FUZZ_OBJECTS) $(GAME)
	$(call quietly,LD) $(LINK) -fsanitize=fuzzer $(TEST_LIBS) $(GAME_LIBS)

fuzz: $(addprefix fuzz/,$(FUZZ_TARGETS))
fuzzer:
	+$(MAKE) BUILD=$(FUZZ) $(call sanitized,-O1 -fsanitize=fuzzer-no-link) $(FUZZ)/karat-fuzz
fuzz/%: fuzzer
	@mkdir -p $(FUZZ)/corpus/$* $(FUZZ)/scratch
	TMPDIR=$${TMPDIR:-$(FUZZ)/scratch} FUZZ_TARGET=$* FUZZ_CORPUS=$(FUZZ)/corpus/$* \
		FUZZ_SECONDS=$(FUZZ_SECONDS) $(FUZZ)/karat-fuzz -timeout=60 -print_final_stats=1 \
		-artifact_prefix=$(FUZZ)/$*- $(FUZZ_FLAGS) $(FUZZ)/corpus/$*

# --- Injected faults -----------------------------------------------------------------------------

# The linker sends each function that the program defines with WRAP() there.
FAULT_HELPERS := $(filter-out %_test.c,$(wildcard tests/faults/*.c))
WRAP_FLAGS = $$(sed -n 's/^WRAP.[^,]*, \([a-z_]*\),.*/-Wl,--wrap=\1/p' tests/faults/$*.c $(FAULT_HELPERS))

$(BUILD)/tests/faults/%: $(BUILD)/obj/tests/faults/%.o $(call objects,$(FAULT_HELPERS)) $(SUPPORT) $(GAME)
	$(call quietly,LD) $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(GAME) -o $@ \
		$(WRAP_FLAGS) $(TEST_LIBS) $(GAME_LIBS)
$(BUILD)/tests/faults/gl_memory_test: $(DRIVER_OBJECTS) $(RANDOM_CALLS)
$(BUILD)/tests/faults/gl_memory_test: TEST_LIBS += -Wl,--export-dynamic-symbol=__egl_Main \
	$(call libraries,egl glesv2 x11-xcb xcb-shm)
$(BUILD)/tests/faults/writes_test: $(call objects,$(wildcard cli/*.c driver/launch/*.c))

faults:
	+KARAT_EVERY_ALLOCATION=1 $(MAKE) test TESTS=faults

# --- Threads -------------------------------------------------------------------------------------

$(BUILD)/tests/threads/%: $(BUILD)/obj/tests/threads/%.o $(SUPPORT) $(SCENE)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(LIBS)

# Without optimisation it builds fastest, and every access is seen.
races:
	+TSAN_OPTIONS=halt_on_error=1 $(MAKE) BUILD=$(BUILD)/races CC=clang \
		CFLAGS="-O0 -gline-tables-only -fsanitize=thread" test TESTS=threads
