# make install and make uninstall. Both honour PREFIX and DESTDIR.

.PHONY: install uninstall

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*define KT_VERSION "\(.*\)"/\1/p' raster/include/karat/raster/version.h)
# Before 1.0, a minor release may change the layout of a struct.
SONAME := libkarat.so.$(basename $(VERSION))
ROOT = $(DESTDIR)$(PREFIX)
PROGRAMS := $(BUILD)/karat $(BUILD)/karat-play
LIBRARY_OBJECTS := $(RASTER_OBJECTS) $(call objects,$(call sources,scene golden))

$(BUILD)/libkarat.a: $(LIBRARY_OBJECTS)

$(BUILD)/exports.map:
	$(call quietly,GEN) echo '{ global: kt_*; local: *; };' > $@

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS) | $(BUILD)/exports.map
	$(call quietly,LD) $(LINK) -shared -Wl,-soname,$(SONAME),--version-script,$| $(GOLDEN_LIBS)

install: $(PROGRAMS) $(RASTER) $(BUILD)/libkarat.a $(BUILD)/$(SONAME)
	install -d "$(ROOT)/bin" "$(ROOT)/lib/pkgconfig" "$(ROOT)/include" "$(ROOT)/share/karat"
	install -m 755 $(PROGRAMS) "$(ROOT)/bin"
	install -m 644 $(RASTER) $(BUILD)/libkarat.a $(BUILD)/$(SONAME) "$(ROOT)/lib"
	ln -sf $(SONAME) "$(ROOT)/lib/libkarat.so"
	rm -rf "$(ROOT)/include/karat" "$(ROOT)/share/karat/suite"
	cp -R raster/include/karat scene/include/karat golden/include/karat "$(ROOT)/include"
	cp -R golden/suite "$(ROOT)/share/karat"
	printf '%s\n' 'prefix=$(PREFIX)' '' 'Name: karat' 'Version: $(VERSION)' \
		'Description: A CPU rasterizer with the same bits everywhere' \
		'Cflags: -I$${prefix}/include -ffp-contract=off' \
		'Libs: -L$${prefix}/lib -Wl,-rpath,$${prefix}/lib -lkarat -lm' \
		'Libs.private: $(GOLDEN_LIBS)' > "$(ROOT)/lib/pkgconfig/karat.pc"
	chmod -R a+rX "$(ROOT)/include/karat" "$(ROOT)/share/karat" "$(ROOT)/lib/pkgconfig/karat.pc"

uninstall:
	cd "$(ROOT)" && rm -rf bin/karat bin/karat-play include/karat share/karat lib/libkarat.a \
		lib/libkarat-raster.a lib/libkarat.so lib/$(SONAME) lib/pkgconfig/karat.pc
