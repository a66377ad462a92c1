# The rules behind the Makefile's goals.

.PHONY: all programs raster demo test test-minimal same-bits lint format clean FORCE
.SECONDARY:
.DELETE_ON_ERROR:
all:

# --- Flags ---------------------------------------------------------------------------------------

MACHINE := $(shell $(CC) -dumpmachine)
ARCH := $(firstword $(subst -, ,$(MACHINE)))

# These come after the user's CFLAGS, because the pixels depend on them.
EXACT_FLAGS := -std=c11 -ffp-contract=off -fno-math-errno
# Floats would keep extra bits in the x87 unit, and under GCC's strict C for s390x.
EXACT_FLAGS += $(if $(filter i%86,$(ARCH)),-msse2 -mfpmath=sse) \
	$(if $(filter s390x,$(ARCH)),-fexcess-precision=fast)
# One set of objects serves the programs and both kinds of library.
PIC_FLAGS ?= -fPIC -fno-semantic-interposition
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wdouble-promotion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla $(if $(WERROR),-Werror)

has = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo $(1))
system_includes = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
libraries = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)

ASSIMP ?= $(call has,assimp)
EPOXY ?= $(call has,epoxy)
SDL ?= $(call has,sdl2)
WEBP ?= $(call has,libwebp)
ZIP ?= $(call has,libzip)
# It has no file for pkg-config.
MESHOPT ?= $(if $(filter /%,$(shell $(CC) -print-file-name=libmeshoptimizer.so)),-lmeshoptimizer)
GLSLANG ?= $(call has,glslang)
DRIVER ?= $(and $(GLSLANG),$(call has,libglvnd egl glesv2 gl x11-xcb xcb-shm),yes)
MODULES := libxml-2.0 spng stb libxxhash zlib libdeflate jansson $(EPOXY) $(WEBP) $(ZIP)

# A missing library would otherwise show as a missing header, after a minute of compiling.
ifneq ($(filter all demo install deb,$(or $(MAKECMDGOALS),all)),)
ifneq ($(shell $(PKG_CONFIG) --exists $(MODULES) 2>/dev/null || echo no),)
$(error $(PKG_CONFIG) cannot find $(strip $(foreach module,$(MODULES),$(if \
	$(call has,$(module)),,$(module)))). Run "make deps" on Debian or Ubuntu, or see docs/installing.md)
endif
endif

# KT_LEAN leaves the type-generic functions out of <karat/shader.h>, which compiles faster.
# KT_BARE_MATH is for code whose public functions open with KT_STANDARD_MODE.
RASTER_INCLUDES := -Iraster/include -DKT_LEAN -DKT_BARE_MATH
INCLUDES := $(RASTER_INCLUDES) -Iinclude -iquote . -iquote $(BUILD)/generated -D_XOPEN_SOURCE=700 \
	$(if $(filter i%86 arm%,$(ARCH)),-D_FILE_OFFSET_BITS=64) $(call system_includes,$(MODULES) $(ASSIMP))
GLSL_INCLUDES := $(RASTER_INCLUDES) -Iinclude -iquote $(BUILD)/generated -isystem $(BUILD)/generated/outside \
	-D_XOPEN_SOURCE=700
TEST_INCLUDES := $(INCLUDES) -Igame/include -Itests $(call system_includes,$(SDL) cmocka)

RASTER_LIBS := -lm -pthread
GLSL_LIBS := $(if $(GLSLANG),-lstdc++) $(RASTER_LIBS)
LIBS := $(call libraries,$(MODULES)) $(MESHOPT) $(GLSL_LIBS) -ldl
GAME_LIBS := $(call libraries,$(SDL)) $(LIBS)
TEST_LIBS := $(call libraries,cmocka zlib)

ISAS := portable $(if $(filter x86_64,$(ARCH)),sse2 avx2 avx512) $(if $(filter aarch64,$(ARCH)),neon)
ISA_FLAGS_portable := -DKT_PORTABLE
ISA_FLAGS_trace := -DKT_TRACE
# GCC for Windows spills wide vectors to a stack that it does not align for them.
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mf16c -mprfchw $(if $(filter %-mingw32,$(MACHINE)),-Xassembler -muse-unaligned-vector-move)
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512vl -mavx512bw -mavx512dq -mprefer-vector-width=512

COMPILE = $(CC) $(CPPFLAGS) $(CFLAGS) $(EXACT_FLAGS) $(PIC_FLAGS) $(WARNINGS) -MMD -MP -c $< -o $@
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@
quietly = $(if $(V),,@echo "  $(1) $@";) mkdir -p $(@D);

# --- Settings ------------------------------------------------------------------------------------

# A folder includes only those before it. All but the last make up libkarat.
FOLDERS := raster glsl base model scene frames golden inspect game
# The driver is a library of its own.
LAYERS := $(subst frames,frames driver,$(FOLDERS)) cli
CODE := $(shell find include $(LAYERS) tests examples -name '*.[ch]')
DEPENDENCY_FILES := $(shell find $(addprefix $(BUILD)/,obj trace $(ISAS)) -name '*.d' 2>/dev/null)

# Each of these files is rewritten only when its text changes, so objects can depend on it.
COMPILER := $(BUILD)/generated/compiler
SETTINGS := $(BUILD)/generated/build_settings.h
$(COMPILER).lines := '$(subst ','\'',$(strip $(CC) $(CPPFLAGS) $(CFLAGS) $(EXACT_FLAGS) $(PIC_FLAGS) $(LDFLAGS)))'
$(SETTINGS).lines := '\#define KT_BUILD_DIR "$(BUILD)"' \
	'\#define KT_HAVE_ASSIMP $(if $(ASSIMP),1,0)' \
	'\#define KT_HAVE_MESHOPT $(if $(MESHOPT),1,0)' \
	'\#define KT_HAVE_ZIP $(if $(ZIP),1,0)' \
	'\#define KT_HAVE_WEBP $(if $(WEBP),1,0)' \
	'\#define KT_HAVE_GLSLANG $(if $(GLSLANG),1,0)' \
	'\#define KT_HAVE_DRIVER $(if $(DRIVER),1,0)' \
	'\#define KT_HAVE_GL $(if $(EPOXY),1,0)' \
	'\#define KT_HAVE_SDL $(if $(SDL),1,0)'
$(foreach file,$(COMPILER) $(SETTINGS),$(if $(shell printf '%s\n' $($(file).lines) | \
	cmp -s - $(file) || echo changed),$(eval $(file): FORCE)))
$(COMPILER) $(SETTINGS):
	@mkdir -p $(@D); printf '%s\n' $($@.lines) > $@

# --- Libraries and programs ----------------------------------------------------------------------

CHILD_SOURCES := $(wildcard model/assimp/child/*.c)
sources = $(filter-out $(CHILD_SOURCES) $(if $(ZIP),,model/3mf/%),$(sort $(shell find $(1) -name '*.c' 2>/dev/null)))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
isa_objects = $(foreach isa,$(ISAS),$(patsubst %.c,$(BUILD)/$(isa)/%.o,$(1)))
shader_objects = $(call isa_objects,$(1)) $(patsubst %.c,$(BUILD)/trace/%.o,$(1))

# Code over lanes is compiled once for each instruction set, and shaders once more with their taps.
RASTER_OBJECTS := $(call objects,$(wildcard raster/*.c raster/trace/*.c)) \
	$(call isa_objects,$(call sources,raster/lanes)) $(call shader_objects,$(call sources,raster/shaders))
GLSL_OBJECTS := $(call objects,$(filter-out glsl/lanes/% glsl/front/glslang.c,$(call sources,glsl))) \
	$(call shader_objects,$(call sources,glsl/lanes)) \
	$(BUILD)/obj/glsl/front/$(if $(GLSLANG),with-)glslang.o

# FOLDER.archives are those of the folder and of those before it, in the order of linking.
$(foreach folder,$(FOLDERS),$(eval $(folder).archives := $(BUILD)/libkarat-$(folder).a $(above)) \
	$(eval above := $($(folder).archives)))
RASTER := $(raster.archives)
SCENE := $(scene.archives)
LIBRARY := $(inspect.archives)
GAME := $(game.archives)
EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c examples/own-backend/*.c))

all: programs
programs: $(BUILD)/karat $(BUILD)/karat-play $(EXAMPLES)
raster: $(RASTER)

$(BUILD)/libkarat-raster.a: $(RASTER_OBJECTS)
$(BUILD)/libkarat-glsl.a: $(GLSL_OBJECTS)
$(foreach folder,$(filter-out raster glsl,$(FOLDERS)), \
	$(eval $(BUILD)/libkarat-$(folder).a: $(call objects,$(call sources,$(folder)))))
$(BUILD)/%.a:
	$(call quietly,AR) rm -f $@; $(AR) rcs $@ $^

$(BUILD)/karat-play: $(call objects,$(call sources,cli/play) cli/options.c cli/values.c) $(GAME)
	$(call quietly,LD) $(LINK) $(GAME_LIBS)

$(BUILD)/karat: $(call objects,$(filter-out cli/play/%,$(call sources,cli driver/launch))) $(LIBRARY)
	$(call quietly,LD) $(LINK) $(LIBS)

$(BUILD)/examples/own-backend/%: $(BUILD)/obj/examples/own-backend/%.o $(LIBRARY)
	$(call quietly,LD) $(LINK) $(LIBS)
$(BUILD)/examples/%: $(BUILD)/obj/examples/%.o $(RASTER)
	$(call quietly,LD) $(LINK) $(RASTER_LIBS)

$(BUILD)/obj/raster/%.o: INCLUDES := $(RASTER_INCLUDES)
$(BUILD)/obj/glsl/%.o: INCLUDES := $(GLSL_INCLUDES)
$(BUILD)/obj/raster/trace/%.o: EXACT_FLAGS += $(TRACER_CFLAGS)
$(BUILD)/obj/game/%.o $(BUILD)/obj/cli/play/%.o: INCLUDES += -Igame/include $(call system_includes,$(SDL))
$(BUILD)/obj/tests/%.o: INCLUDES := $(TEST_INCLUDES)
$(BUILD)/obj/%.o: %.c $(COMPILER) | $(SETTINGS)
	$(call quietly,CC) $(COMPILE) $(INCLUDES)

define isa_rule
$$(BUILD)/$(1)/%.o: %.c $$(COMPILER)
	$$(call quietly,CC) $$(COMPILE) $$(RASTER_INCLUDES) -Iraster/shaders -Iinclude -DKT_EVERY_ISA $$(ISA_FLAGS_$(1))
endef
$(foreach isa,$(ISAS) trace,$(eval $(call isa_rule,$(isa))))

# A compiler for another machine may see these headers, but not those beside them.
SPIRV_HEADERS ?= $(or $(shell $(PKG_CONFIG) --variable=includedir SPIRV-Headers 2>/dev/null),/usr/include)
$(call objects,$(call sources,glsl)): | $(BUILD)/generated/outside/spirv
$(BUILD)/generated/outside/spirv:
	@test -d $(SPIRV_HEADERS)/spirv || { echo 'Karat needs spirv-headers: run "make deps"' >&2; exit 1; }
	@mkdir -p $(@D); ln -sfn $(SPIRV_HEADERS)/spirv $@

# glslang is hidden in one object. There it calls Karat's functions in place of libm's and of `new`,
# and does without SPIRV-Tools, which only its optimiser uses. C++'s static locals can be hidden only once weak.
OBJCOPY ?= objcopy
GLSLANG_LIBS = $(call libraries,glslang) -lSPIRV -lglslang-default-resource-limits
SIZE_LETTER := $(if $(filter i%86 arm%,$(ARCH)),j,m)
FOLDED := sin cos tan asin acos atan atan2 exp exp2 log log2 pow
$(BUILD)/obj/glsl/front/with-glslang.o: $(BUILD)/obj/glsl/front/glslang.o
	$(call quietly,LD) $(CC) -r -nostdlib $< -o $@ -Wl,--force-group-allocation,--start-group \
		$(filter-out -lpthread,$(GLSLANG_LIBS)) -Wl,--end-group
	@$(OBJCOPY) $(foreach name,$(FOLDED),--redefine-sym $(name)=kt_glsl_fold_$(name)) -w -W '_ZZ*' -W '_ZGVZ*' \
		--redefine-sym _Znw$(SIZE_LETTER)=kt_glsl_new --redefine-sym _Zna$(SIZE_LETTER)=kt_glsl_new_array $@
	@$(OBJCOPY) -w -G 'kt_*' -W '*spvtools*' -W 'spv[A-Z]*' $@

$(BUILD)/obj/frames/gl/twins.o tidy/frames/gl/twins.c: $(BUILD)/generated/glsl.inc
$(BUILD)/generated/glsl.inc: frames/gl/embed.sh $(wildcard frames/gl/*.glsl)
	$(call quietly,EMBED) sh $^ > $@

REPORT_PAGE := $(addprefix golden/report/,embed.sh page.html page.css page.js)
$(BUILD)/obj/golden/report/html.o tidy/golden/report/html.c: $(BUILD)/generated/page.inc
$(BUILD)/generated/page.inc: $(REPORT_PAGE)
	$(call quietly,EMBED) sh $^ > $@

# The command carries the headers that users' shaders are compiled against, and its own shaders.
SHADER_HEADERS := $(sort $(shell find raster/include raster/shaders -name '*.[ch]'))
$(BUILD)/obj/frames/plugin/cache.o tidy/frames/plugin/cache.c: $(BUILD)/generated/headers.inc
$(BUILD)/generated/headers.inc: frames/plugin/embed.sh $(SHADER_HEADERS)
	$(call quietly,EMBED) sh $^ > $@

# Only this program links Assimp. The library carries it, so it is stripped and never instrumented.
CHILD := $(if $(ASSIMP),$(BUILD)/karat-assimp)
$(BUILD)/karat-assimp: $(CHILD_SOURCES) model/assimp/child/child.h model/assimp/wire.h $(COMPILER)
	$(call quietly,LD) $(CC) $(filter-out -fsanitize% --coverage,$(CPPFLAGS) $(CFLAGS) $(LDFLAGS)) -s \
		$(EXACT_FLAGS) $(WARNINGS) $(INCLUDES) $(CHILD_SOURCES) -o $@ $(call libraries,$(ASSIMP))
$(BUILD)/obj/model/assimp/run.o tidy/model/assimp/run.c: $(BUILD)/generated/assimp_child.inc
$(BUILD)/generated/assimp_child.inc: model/assimp/embed.sh $(CHILD) $(SETTINGS)
	$(call quietly,EMBED) sh $< $(CHILD) > $@

demo: $(BUILD)/karat
	$(BUILD)/karat render examples/demo.xml -o $(BUILD)/demo.png
	@echo "Wrote $(BUILD)/demo.png"

# --- Tests and benchmarks ------------------------------------------------------------------------

# tests/LAYER/NAME_test.c is a program. The layer's other files and tests/support are linked into
# each, and those named *_shaders.c are compiled for every instruction set.
TEST_SOURCES := $(filter-out $(if $(DRIVER),,tests/driver/% tests/threads/gl_% tests/faults/gl_%),$(filter %_test.c,$(call sources,tests)))
test_programs = $(patsubst %.c,$(BUILD)/%,$(filter $(or $(1:%=tests/%%),%),$(TEST_SOURCES)))
TEST_PROGRAMS := $(call test_programs,$(TESTS))
$(foreach start,$(TESTS),$(if $(call test_programs,$(start)),,$(error No test's path starts with $(start))))
test_helpers = $(call objects,$(filter-out %_test.c %_shaders.c,$(call sources,tests/$(1)))) \
	$(call shader_objects,$(filter %_shaders.c,$(call sources,tests/$(1))))
SUPPORT := $(call test_helpers,support)

define test_rule
$$(BUILD)/tests/$(1)/%: $$(BUILD)/obj/tests/$(1)/%.o $$(call test_helpers,$(1)) $$(SUPPORT) $(2)
	$$(call quietly,LD) $$(LINK) $$(TEST_LIBS) $(3)
endef
$(foreach folder,raster shaders,$(eval $(call test_rule,$(folder),$$(RASTER),$$(RASTER_LIBS))))
$(eval $(call test_rule,glsl,$$(glsl.archives),$$(GLSL_LIBS)))
$(foreach folder,base model scene frames golden inspect, \
	$(eval $(call test_rule,$(folder),$($(folder).archives),$$(LIBS))))
$(eval $(call test_rule,cli,$$(LIBRARY) | programs,$$(LIBS)))
$(eval $(call test_rule,game,$$(GAME) | programs,$$(GAME_LIBS)))

# Each program's output is printed whole, so that parallel runs do not interleave.
test: $(addsuffix .run,$(TEST_PROGRAMS))
%.run: %
	@$(RUNNER) $< > $<.log 2>&1; status=$$?; cat $<.log; exit $$status

# Starts from a copy of this build's objects, so only those that read a feature are compiled again.
# The tests of the raster layer would be the same programs.
MINIMAL := $(BUILD)/minimal
MINIMAL_TESTS := $(notdir $(wildcard $(addprefix tests/,$(filter-out raster,$(FOLDERS)) cli)))
test-minimal: programs $(call test_programs,$(MINIMAL_TESTS))
	@rm -rf $(MINIMAL); mkdir $(MINIMAL)
	@cp -pR $(addprefix $(BUILD)/,generated obj trace $(ISAS)) $(MINIMAL)
	@find $(MINIMAL) -name '*.d' -exec sed -i 's,\(^\| \)$(BUILD)/,\1$(MINIMAL)/,g' {} +
	+env -u KARAT_REQUIRE_GL -u KARAT_REQUIRE_XVFB \
		$(MAKE) BUILD=$(MINIMAL) ASSIMP= EPOXY= SDL= GLSLANG= WEBP= ZIP= MESHOPT= test TESTS="$(MINIMAL_TESTS)"

# COMPILER-LEVEL names a build.
SAME_BITS_BUILDS ?= gcc-O0 gcc-O3 clang-O0 clang-O3
same-bits: $(addprefix variant/,$(SAME_BITS_BUILDS))
	sh tests/same-bits.sh $(patsubst %,$(BUILD)/%/karat,$(SAME_BITS_BUILDS))
variant/%:
	+$(MAKE) BUILD=$(BUILD)/$* CC=$(firstword $(subst -, ,$*)) CFLAGS=-$(lastword $(subst -, ,$*)) \
		$(BUILD)/$*/karat

# --- Style ---------------------------------------------------------------------------------------

# Most of clang-tidy's time goes to the analyzer, which follows each function for this many steps.
ANALYZER_NODES ?= 225000
TIDY_FLAGS = $(EXACT_FLAGS) -Iraster/shaders $(TEST_INCLUDES) \
	-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) \
	$(if $(filter examples/shaders/% examples/tutorial/%,$*),-UKT_LEAN)

lint: $(patsubst %,tidy/%,$(filter %.c,$(CODE)))
	@sh tests/includes.sh '$(LAYERS)' $(CODE)
	@sh tests/rendering-version.sh
	@clang-format --dry-run --Werror $(CODE)
tidy/%: | $(SETTINGS)
	@clang-tidy --quiet $* -- $(TIDY_FLAGS) 2>&1 | (! grep -v 'warnings\? generated')

format:
	@clang-format -i $(CODE)

clean:
	rm -rf $(BUILD)

-include $(DEPENDENCY_FILES)
