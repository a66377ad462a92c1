# make               the libraries, karat, karat-play and the examples
# make deps          install the Debian or Ubuntu packages
# make demo          render build/demo.png
# make raster        only the raster library, which needs nothing but a C compiler
# make small         the raster library for small machines (docs/small.md)
# make install       into PREFIX (/usr/local), under DESTDIR; also install-raster and uninstall
# make deb           a Debian package; `make dist` makes a source tarball
#
# make test          run the tests (TESTS="raster scene/xml" runs those whose paths start so)
# make test-minimal  the same without Assimp, EGL and SDL2
# make test-small    check the small library's bits, code, heap and stack
# make test-docs     run the manual's examples (PAGES=docs/fog.md runs one page's)
# make test-install  install and package a clone of the last commit, and use both
# make same-bits     check that GCC and Clang, at -O0 and -O3, give one image
# make cross         check that other CPUs, Windows and WebAssembly give the same bits
# make bench         time Karat beside llvmpipe
# make lint          check format, includes and clang-tidy; `make format` fixes the format
# make release-check all the checks, in full; .ci/run takes a sample of the slow ones
# make clean         delete the build folder
#
# The tops of cross.mk and checks.mk list more goals, for single targets, fuzzing and injected faults.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS))$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

PACKAGES := build-essential pkg-config libxml2-dev libassimp-dev libspng-dev libstb-dev \
	libjansson-dev libxxhash-dev zlib1g-dev libdeflate-dev libepoxy-dev libegl1 libopengl0 \
	libegl-mesa0 libgl1-mesa-dri libsdl2-dev libcmocka-dev locales \
	libmeshoptimizer-dev libwebp-dev libzip-dev glslang-dev spirv-headers \
	libglvnd-dev libgles-dev libgl-dev libegl-dev libx11-xcb-dev libxcb-shm0-dev

# `make deps demo` must look for the libraries only after it has installed them.
ifneq ($(filter deps,$(MAKECMDGOALS)),)
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
.PHONY: $(MAKECMDGOALS)
deps:
	$(SUDO) apt-get update
	$(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
		$(PACKAGES) $(EXTRA_PACKAGES)
	+$(if $(filter-out deps,$(MAKECMDGOALS)),$(MAKE) $(filter-out deps,$(MAKECMDGOALS)))
$(filter-out deps,$(MAKECMDGOALS)): deps ; @:
else
include build.mk
include driver.mk
include small.mk
include install.mk
-include bench.mk cross.mk checks.mk
endif
