# make cross       check that other machines give x86-64's bits (TARGETS=aarch64 checks one)
# make cross-driver  the same for GL programs on AArch64
# make cross-deps  install the compilers and emulators of TARGETS, on Debian
# make cross-docs  check them all, and write the table in docs/platforms.md

.PHONY: cross cross-driver cross-sample cross-deps cross-docs mode-guards

ALL_TARGETS := x86-64 no-avx2 no-avx aarch64 i686 armhf riscv64 s390x windows wasm
TARGETS ?= $(ALL_TARGETS)
CROSS := $(BUILD)/cross
CROSS_CFLAGS ?= -O2

# --- Targets -------------------------------------------------------------------------------------

# Each has a title, packages and a runner. One without a compiler runs this build's programs, one
# with `debian` also builds karat, and `isas` are those to run, or `best=` the one it must choose.
x86-64.title := x86-64
x86-64.isas = $(shell $(BUILD)/karat isa)

comma := ,
define older_cpu
$(1).title := $(2)
$(1).packages := qemu-user
$(1).runner := qemu-x86_64 -cpu $(3)
$(1).isas := best=sse2
endef
$(eval $(call older_cpu,no-avx2,x86-64 without AVX2,max$(comma)-avx2))
$(eval $(call older_cpu,no-avx,x86-64 without AVX,qemu64))

# NAME, title, triplet, Debian's name, qemu's name. Without the library path, the loader could take
# another version of the C library from the system's /lib32, and hang.
define linux_target
$(1).title := $(2)
$(1).triplet := $(3)
$(1).cc := $(3)-gcc
$(1).packages := gcc-$(3) libc6-dev-$(4)-cross qemu-user
$(1).runner := qemu-$(5) -L /usr/$(3) -E LD_LIBRARY_PATH=/usr/$(3)/lib
$(1).isas := best=portable
$(1).debian := $(4)
endef
$(eval $(call linux_target,aarch64,AArch64,aarch64-linux-gnu,arm64,aarch64))
$(eval $(call linux_target,i686,32-bit x86,i686-linux-gnu,i386,i386))
$(eval $(call linux_target,armhf,32-bit ARM,arm-linux-gnueabihf,armhf,arm))
$(eval $(call linux_target,riscv64,RISC-V 64,riscv64-linux-gnu,riscv64,riscv64))
$(eval $(call linux_target,s390x,s390x (big-endian),s390x-linux-gnu,s390x,s390x))
# The default emulated CPU authenticates return addresses, slowly. The portable code is not run.
aarch64.runner += -cpu cortex-a72
aarch64.isas := best=neon
aarch64.settings := ISA_FLAGS_portable='$(ISA_FLAGS_portable) -O0'
# Debian 12 has no libraries for it.
riscv64.debian :=

windows.title := Windows x64
windows.cc := x86_64-w64-mingw32-gcc
windows.packages := gcc-mingw-w64-x86-64-win32 wine wine64
windows.runner := wine
windows.isas = $(x86-64.isas)
windows.settings := PIC_FLAGS= LDFLAGS=-static AR=x86_64-w64-mingw32-ar
windows.suffix := .exe

wasm.title := WebAssembly
wasm.cc := emcc
wasm.packages := emscripten
wasm.runner := node
wasm.isas := best=portable
# A Node.js that is not Debian's does not look for the modules of Debian's Emscripten.
wasm.settings := PIC_FLAGS= AR=emar RASTER_LIBS= NODE_PATH=/usr/share/nodejs \
	LDFLAGS='-sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sWASM_ASYNC_COMPILATION=0'
wasm.suffix := .js

$(foreach name,$(filter-out $(ALL_TARGETS),$(if $(filter cross%,$(MAKECMDGOALS)),$(TARGETS))), \
	$(error $(name) is not one of the targets: $(ALL_TARGETS)))

cross-deps:
	+$(MAKE) deps EXTRA_PACKAGES="$(sort $(foreach name,$(TARGETS),$($(name).packages)))"

# --- The tape and its player ---------------------------------------------------------------------

TAPE_OBJECTS := $(call objects,tests/cross/tape.c tests/cross/hashes.c) \
	$(call shader_objects,tests/raster/probe_shaders.c tests/raster/staged_shaders.c \
		tests/shaders/function_shaders.c)
PLAYERS := $(addprefix $(BUILD)/tests/cross/play,.exe .js) $(BUILD)/tests/cross/play

# These see no header of this machine's libraries.
$(call objects,$(addprefix tests/cross/,play.c tape.c hashes.c)): INCLUDES = $(RASTER_INCLUDES) -Itests \
	-Iinclude -iquote .
$(PLAYERS): $(call objects,tests/cross/play.c) $(TAPE_OBJECTS) $(glsl.archives)
	$(call quietly,LD) $(LINK) $(GLSL_LIBS)

$(BUILD)/tests/cross/record: $(call objects,tests/cross/record.c tests/cross/census.c \
		$(addprefix tests/raster/,random_frame.c random_mesh.c random_texture.c random_driver.c contexts.c)) \
		$(call test_helpers,glsl) $(TAPE_OBJECTS) $(SUPPORT) $(SCENE)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(LIBS)

$(CROSS)/hashes: $(BUILD)/tests/cross/record $(sort $(wildcard golden/suite/*/*.xml))
	$(call quietly,RECORD) $< $(CROSS)/tape $(filter %.xml,$^) > $@

# --- Building and running ------------------------------------------------------------------------

FOREIGN_PACKAGES := libxml2-dev libspng-dev libstb-dev libjansson-dev libxxhash-dev zlib1g-dev \
	libdeflate-dev

$(CROSS)/%-libraries:
	$(call quietly,FETCH) sh tests/cross/libraries.sh $($*.debian) $@ $(FOREIGN_PACKAGES)

foreign_root = $(abspath $(CROSS)/$*-libraries)
foreign_folders = $(addprefix $(foreign_root),/lib /usr/lib)
foreign_libraries = $(addsuffix /$(subst i686,i386,$($*.triplet)),$(foreign_folders))
with_libraries = PKG_CONFIG='env PKG_CONFIG_PATH= PKG_CONFIG_SYSROOT_DIR=$(foreign_root) \
	PKG_CONFIG_LIBDIR=$(lastword $(foreign_libraries))/pkgconfig:$(foreign_root)/usr/share/pkgconfig pkg-config' \
	CPPFLAGS='-isystem $(foreign_root)/usr/include' \
	LDFLAGS='-Wl,--disable-new-dtags $(foreach folder,$(foreign_libraries),-L$(folder) -Xlinker -rpath=$(folder))'
target_build = $(if $($*.cc),$(CROSS)/$*,$(BUILD))
target_programs = $(target_build)/tests/cross/play$($*.suffix) \
	$(if $($*.cc),$(if $($*.debian),$(target_build)/karat),$(BUILD)/karat)

# Nothing here runs the taps, so they are compiled the quick way.
$(foreach name,$(ALL_TARGETS),$(eval cross-build/$(name): \
	$(if $($(name).debian),$(CROSS)/$(name)-libraries) \
	$(if $($(name).cc),,$(BUILD)/tests/cross/play $(BUILD)/karat)))
cross-build/%: FORCE
	+@$(if $($*.cc),$(MAKE) BUILD=$(target_build) CC=$($*.cc) CFLAGS='$(CROSS_CFLAGS)' CPPFLAGS= LDFLAGS= \
		ASSIMP= EPOXY= SDL= GLSLANG= WEBP= ZIP= MESHOPT= ISA_FLAGS_trace='$(ISA_FLAGS_trace) -O0' $($*.settings) \
		$(if $($*.debian),$(with_libraries)) $(target_programs),:)

$(CROSS)/%.row: cross-build/% $(CROSS)/hashes $(BUILD)/karat
	$(call quietly,CHECK) sh tests/cross/check.sh $(CROSS) '$($*.title)' '$(or $($*.cc),$(CC))' \
		'$($*.runner)' '$($*.isas)' $(target_programs) > $@

cross: $(TARGETS:%=$(CROSS)/%.row)
	@{ echo '| Target | Compiler | Runs under | Instruction sets | Threads | Frames | Hash | `karat test` |'; \
		echo '|---|---|---|---|---|---|---|---|'; cat $^; } | tee $(CROSS)/table.md

# The raster library and the GLSL engine alone on AArch64, and one scene on an x86-64 that would fault on any AVX.
cross-sample: $(BUILD)/karat $(CROSS)/hashes
	+$(MAKE) cross TARGETS=aarch64 aarch64.debian=
	$(no-avx.runner) $< test golden/suite --name 34-combined/1-everything --failures $(CROSS)/failures

# The GL driver, an example and the random calls, built for AArch64 with Debian's glslang and libglvnd.
$(eval $(call linux_target,driver,AArch64,aarch64-linux-gnu,arm64,aarch64))
driver.settings = $(aarch64.settings) GLSLANG=glslang OBJCOPY=aarch64-linux-gnu-objcopy
DRIVEN := examples/gl/knot tests/driver/random/calls_test karat-egl.json libkarat-clock.so
$(CROSS)/driver-libraries: FOREIGN_PACKAGES += glslang-dev libstdc++-12-dev libglvnd-dev libx11-xcb-dev \
	libxcb-shm0-dev libcmocka-dev
cross-build/driver: $(CROSS)/driver-libraries
cross-build/driver: target_programs = $(addprefix $(CROSS)/driver/,$(DRIVEN))
cross-build/driver: foreign_libraries += $(foreign_root)/usr/lib/gcc/aarch64-linux-gnu/12 \
	$(foreign_root)/usr/lib/aarch64-linux-gnu
cross-driver: cross-build/driver $(BUILD)/karat $(addprefix $(BUILD)/,$(DRIVEN))
	sh tests/cross/driver.sh $(BUILD) $(CROSS)/driver '$(aarch64.runner)'

cross-docs:
	+$(MAKE) cross TARGETS='$(ALL_TARGETS)'
	sed -i -e '/^| Target | Compiler/,/^$$/{/^|/d}' -e '/^<!-- make cross-docs/r $(CROSS)/table.md' docs/platforms.md

mode-guards: $(GAME)
	sh tests/cross/mode-guards.sh $^
