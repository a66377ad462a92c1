# Checks that need builds of their own.
#
# make fuzz      each fuzz target for FUZZ_SECONDS of CPU time; `make fuzz/scene` runs one
# make races     two contexts at once, under ThreadSanitizer
# make faults    fail every allocation in turn, of which `make test` tries a few for each call stack

.PHONY: fuzz fuzzer races faults

# --- Fuzzing -------------------------------------------------------------------------------------

FUZZ_TARGETS := scene values x model replay save raster frame
FUZZ_SECONDS ?= 600
FUZZ := $(BUILD)/fuzz
FUZZ_OBJECTS := $(call objects,$(filter-out %_test.c,$(wildcard tests/fuzz/*.c))) $(SUPPORT)

$(BUILD)/tests/fuzz/%: $(BUILD)/obj/tests/fuzz/%.o $(FUZZ_OBJECTS) $(GAME)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(GAME_LIBS)
$(BUILD)/karat-fuzz: $(call objects,tests/fuzz/driver/main.c) $(FUZZ_OBJECTS) $(GAME)
	$(call quietly,LD) $(LINK) -fsanitize=fuzzer $(TEST_LIBS) $(GAME_LIBS)

fuzz: $(addprefix fuzz/,$(FUZZ_TARGETS))
fuzzer:
	+$(MAKE) BUILD=$(FUZZ) CC=clang CPPFLAGS="-U__OPTIMIZE__ -Wno-pass-failed" \
		CFLAGS="-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all" \
		$(FUZZ)/karat-fuzz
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
$(BUILD)/tests/faults/writes_test: $(call objects,$(wildcard cli/*.c))

faults:
	+KARAT_EVERY_ALLOCATION=1 $(MAKE) test TESTS=faults

# --- Threads -------------------------------------------------------------------------------------

$(BUILD)/tests/threads/%: $(BUILD)/obj/tests/threads/%.o $(SUPPORT) $(SCENE)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(LIBS)

# Without optimisation it builds fastest, and every access is seen.
races:
	+TSAN_OPTIONS=halt_on_error=1 $(MAKE) BUILD=$(BUILD)/races CC=clang \
		CFLAGS="-O0 -gline-tables-only -fsanitize=thread" test TESTS=threads
