# Installing, and building packages. docs/installing.md is the guide.

.PHONY: install install-raster uninstall deb dist test-install test-staged test-old-programs test-docs

VERSION := $(shell sed -n 's/.*define KT_VERSION "\(.*\)"/\1/p' raster/include/karat/raster/version.h)

# --- What is installed ---------------------------------------------------------------------------

# Before 1.0, a minor release may change the layout of a struct.
SONAME := libkarat.so.$(basename $(VERSION))
PROGRAMS := $(BUILD)/karat $(BUILD)/karat-play
MANUALS := $(PROGRAMS:%=%.1)
LIBRARY_OBJECTS := $(RASTER_OBJECTS) $(GLSL_OBJECTS) \
	$(call objects,$(call sources,$(filter-out raster glsl game,$(FOLDERS))))
PUBLIC_HEADERS := $(filter raster/include/% include/%,$(CODE))
LIBRARIES := $(RASTER) $(BUILD)/libkarat.a $(BUILD)/$(SONAME)
INSTALLED := $(PROGRAMS) $(MANUALS) $(LIBRARIES) $(DRIVER_FILES)

# The man pages wait for `install`, because making them runs the programs.
all: $(LIBRARIES)

$(BUILD)/libkarat.a: $(LIBRARY_OBJECTS)

$(BUILD)/exports.map: packaging/exports.sh $(BUILD)/libkarat.a $(PUBLIC_HEADERS)
	$(call quietly,GEN) sh $^ > $@

$(BUILD)/$(SONAME): $(BUILD)/exports.map
	$(call quietly,LD) $(CC) $(CFLAGS) $(LDFLAGS) $(LIBRARY_OBJECTS) -o $@ -shared \
		-Wl,--as-needed,-soname,$(SONAME),--version-script,$< $(LIBS)

$(BUILD)/%.1: packaging/manual.sh $(BUILD)/% packaging/%.1.in
	$(call quietly,GEN) rm -f $@; sh $^ > $@

# --- Installing ----------------------------------------------------------------------------------

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

# Not every shell expands ~ after =, and a .pc file needs whole paths.
whole_path = $(if $(filter /%,$(firstword $(1))),$(1),$(if $(filter ~%,$(firstword $(1))),$(HOME)$(patsubst ~%,%,$(1)),$(CURDIR)/$(1)))
prefix = $(if $(PREFIX),$(call whole_path,$(PREFIX)))
libdir = $(call whole_path,$(LIBDIR))
ROOT = $(DESTDIR)$(prefix)
LIB_ROOT = $(DESTDIR)$(libdir)
COMPLETIONS = $(ROOT)/share/bash-completion/completions

# Copies folders into one, with modes that do not depend on the umask.
install_folders = install -d "$(2)" && cp -R $(1) "$(2)" && chmod -R u=rwX,go=rX "$(2)"

# The dynamic loader needs no hint for the system's own folders.
RPATH = $(if $(filter /usr/lib% /lib%,$(firstword $(libdir))),,-Wl,-rpath,$${libdir})
install_pc = printf '%s\n' 'prefix=$(subst $() ,\ ,$(prefix))' 'libdir=$(subst $() ,\ ,$(libdir))' \
	'shaderdir=$${prefix}/include/karat/shaders' '' 'Name: $(1)' 'Version: $(VERSION)' \
	'Description: A CPU rasterizer with the same bits everywhere' \
	'Cflags: -I$${prefix}/include -ffp-contract=off' 'Libs: -L$${libdir} $(strip $(2))' \
	'Libs.private: $(strip $(3))' > "$(LIB_ROOT)/pkgconfig/$(1).pc" && \
	chmod 644 "$(LIB_ROOT)/pkgconfig/$(1).pc"

# In a folder of its own, where libglvnd does not look by itself.
install_driver = install -d "$(LIB_ROOT)/karat" "$(ROOT)/share/karat" && \
	install -m 644 $(filter-out %.json %/libGLX_karat.so.0,$(DRIVER_FILES)) "$(LIB_ROOT)/karat" && \
	ln -sf libEGL_karat.so.0 "$(LIB_ROOT)/karat/libGLX_karat.so.0" && \
	$(call vendor_file,$(libdir)/karat) > "$(LIB_ROOT)/karat/karat-egl.json" && \
	chmod 644 "$(LIB_ROOT)/karat/karat-egl.json" && ln -sfnr "$(LIB_ROOT)/karat" "$(ROOT)/share/karat/driver"

install-raster: $(RASTER)
	install -d "$(LIB_ROOT)/pkgconfig"
	install -m 644 $(RASTER) "$(LIB_ROOT)"
	$(call install_folders,raster/shaders/*.h,$(ROOT)/include/karat/shaders)
	$(call install_folders,raster/include/karat/*,$(ROOT)/include/karat)
	@$(call install_pc,karat-raster,-lkarat-raster $(RASTER_LIBS))

install: install-raster $(INSTALLED)
	install -d "$(ROOT)/bin" "$(ROOT)/share/man/man1" "$(COMPLETIONS)"
	install -m 755 $(PROGRAMS) "$(ROOT)/bin"
	install -m 644 $(BUILD)/libkarat.a $(BUILD)/$(SONAME) "$(LIB_ROOT)"
	ln -sf $(SONAME) "$(LIB_ROOT)/libkarat.so"
	$(call install_folders,include/karat/*,$(ROOT)/include/karat)
	@$(call install_pc,karat,$(RPATH) -lkarat -lm,$(LIBS))
	@$(call install_pc,karat-static,-l:libkarat.a $(LIBS))
	$(if $(DRIVER),$(install_driver))
	install -m 644 $(MANUALS) "$(ROOT)/share/man/man1"
	install -m 644 packaging/completion.bash "$(COMPLETIONS)/karat"
	ln -sf karat "$(COMPLETIONS)/karat-play"
	rm -rf "$(ROOT)/share/karat/suite" "$(ROOT)/share/doc/karat"
	$(call install_folders,golden/suite,$(ROOT)/share/karat)
	$(call install_folders,README.md CHANGELOG.md LICENSE docs examples,$(ROOT)/share/doc/karat)

uninstall:
	rm -f $(foreach name,$(notdir $(PROGRAMS)),"$(ROOT)/bin/$(name)" \
		"$(ROOT)/share/man/man1/$(name).1" "$(COMPLETIONS)/$(name)")
	rm -f $(foreach name,libkarat.a libkarat-raster.a libkarat.so $(SONAME) \
		pkgconfig/karat.pc pkgconfig/karat-static.pc pkgconfig/karat-raster.pc,"$(LIB_ROOT)/$(name)")
	rm -rf "$(ROOT)/include/karat" "$(ROOT)/share/karat/suite" "$(ROOT)/share/doc/karat"
	rm -rf "$(LIB_ROOT)/karat" "$(ROOT)/share/karat/driver"
	rmdir "$(ROOT)/share/karat" 2>/dev/null || true

# --- Packages ------------------------------------------------------------------------------------

deb: $(INSTALLED)
	rm -rf $(BUILD)/deb
	+$(MAKE) install DESTDIR=$(BUILD)/deb/debian/karat PREFIX=/usr \
		LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	sh packaging/debian/build.sh $(BUILD)/deb $(VERSION) $(BUILD)

dist:
	@git diff --quiet HEAD || echo "The tarball holds the last commit, without your changes." >&2
	mkdir -p $(BUILD)
	git archive --prefix=karat-$(VERSION)/ -o $(BUILD)/karat-$(VERSION).tar.gz HEAD

# --- Checks --------------------------------------------------------------------------------------

test-install:
	bash tests/install/check.sh

STAGED = PATH="$(abspath $<)/bin:$$PATH" PKG_CONFIG_PATH=$(abspath $<)/lib/pkgconfig
test-staged: $(BUILD)/staged
	$(STAGED) bash tests/install/use.sh

# The commit of each release whose programs must keep working.
RELEASES := 714df056ee705b18898af8fa48f032a8f842581f
test-old-programs: $(BUILD)/staged
	for commit in $(RELEASES); do $(STAGED) bash tests/install/old-programs.sh $$commit || exit; done

PAGES ?= README.md CONTRIBUTING.md $(wildcard docs/*.md) $(BUILD)/help.md
test-docs: $(PAGES:%=page/%)
page/%: $(BUILD)/staged
	@$(STAGED) bash tests/docs/run.sh $(BUILD) $*
page/$(BUILD)/help.md: $(BUILD)/help.md
$(BUILD)/help.md: $(MANUALS)
	$(call quietly,GEN) cat $^ | sed -n '/^Example:/{n;s/^.B /\n    /;s/\\-/-/g;s/\\(aq/'\''/g;p}' > $@
$(BUILD)/staged: all $(INSTALLED)
	+@$(MAKE) -s install DESTDIR= PREFIX=$(abspath $@) LIBDIR=$(abspath $@)/lib
