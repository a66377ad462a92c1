# The raster library for small machines, from the same source. docs/small.md is the guide.

.PHONY: small test-small

SMALL := $(BUILD)/small
SMALL_LIBRARY := $(BUILD)/libkarat-small.a
small_objects = $(patsubst %.c,$(SMALL)/%.o,$(1))

SMALL_SOURCES := $(filter-out raster/pool.c raster/cores.c,$(wildcard raster/*.c)) \
	$(call sources,raster/small raster/lanes raster/shaders)
# These run for each triangle or pixel of most frames. The others are compiled for size.
SMALL_AND_FAST := $(addprefix raster/lanes/,geometry.c list.c queue.c rasterize.c row_reader.c \
	shade.c targets.c tile.c) $(call sources,raster/shaders)
# With a section each, the linker can drop the functions and shaders that a program does not use.
SMALL_FLAGS := -DKT_SMALL -ffunction-sections -fdata-sections -fno-asynchronous-unwind-tables \
	-falign-functions=1 -falign-loops=1
# On bare metal uint32_t is an unsigned long, which %u prints all the same.
SMALL_FLAGS += $(if $(filter %-eabi %-elf,$(MACHINE)),-Wno-format)

small: $(SMALL_LIBRARY)
$(SMALL_LIBRARY): $(call small_objects,$(SMALL_SOURCES))

$(call small_objects,$(filter-out $(SMALL_AND_FAST),$(SMALL_SOURCES))): SMALL_FLAGS += -Os
$(SMALL)/%.o: PIC_FLAGS :=
$(SMALL)/%.o: %.c $(COMPILER) small.mk
	$(call quietly,CC) $(COMPILE) $(RASTER_INCLUDES) -Iraster/shaders $(SMALL_FLAGS)

# --- Checks --------------------------------------------------------------------------------------

# Shaders are compiled again for this library, and the tests' other objects are the usual ones.
SMALL_PROBES := $(call small_objects,tests/raster/probe_shaders.c tests/raster/staged_shaders.c)
$(SMALL)/checks: $(call objects,tests/small/checks.c $(filter-out %_test.c %_shaders.c, \
		$(call sources,tests/raster tests/support))) $(SMALL_PROBES) $(SMALL_LIBRARY)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(RASTER_LIBS)
$(SMALL)/play: $(call objects,$(addprefix tests/cross/,play.c tape.c hashes.c)) $(SMALL_PROBES) \
		$(call small_objects,tests/shaders/function_shaders.c) $(BUILD)/libkarat-glsl.a $(SMALL_LIBRARY)
	$(call quietly,LD) $(LINK) $(GLSL_LIBS)

test-small: $(SMALL)/checks $(SMALL)/play $(BUILD)/cross/hashes $(BUILD)/examples/spin
	$<
	CC='$(CC)' sh tests/small/check.sh $(BUILD)

page/docs/small.md: $(SMALL_LIBRARY)

-include $(shell find $(SMALL) -name '*.d' 2>/dev/null)
