# make            the libraries, the karat command and the examples
# make deps       install the Debian or Ubuntu packages
# make demo       render build/demo.png
# make test       run the tests (TESTS=raster runs those whose path starts so)
# make same-bits  check that GCC and Clang, at -O0 and -O3, give one image
# make bench      time Karat beside llvmpipe
# make install    into PREFIX (/usr/local), under DESTDIR; `make uninstall` undoes it
# make lint       check format and run clang-tidy; `make format` fixes the format

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS))$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

PACKAGES := build-essential pkg-config libxml2-dev libassimp-dev libspng-dev libstb-dev \
	libjansson-dev libxxhash-dev zlib1g-dev libdeflate-dev libepoxy-dev libegl1 libopengl0 \
	libegl-mesa0 libgl1-mesa-dri libsdl2-dev libcmocka-dev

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
include install.mk
-include bench.mk cross.mk checks.mk
endif
