# The GL driver: a library that libglvnd loads, and the file that tells libglvnd where it is.
# It is built where its libraries are found; DRIVER= leaves it out.

.PHONY: driver
DRIVER_OBJECTS := $(call objects,$(filter-out driver/launch/% driver/clock/%,$(call sources,driver)))
DRIVER_FILES := $(if $(DRIVER),$(BUILD)/libEGL_karat.so.0 $(BUILD)/libGLX_karat.so.0 $(BUILD)/karat-egl.json \
	$(BUILD)/libkarat-clock.so)

GL_EXAMPLES := $(if $(DRIVER),$(patsubst %.c,$(BUILD)/%,$(wildcard examples/gl/*.c \
	$(if $(call has,glfw3),examples/glfw/*.c))))

programs demo driver: $(DRIVER_FILES) $(GL_EXAMPLES)
$(BUILD)/examples/gl/%: $(BUILD)/obj/examples/gl/%.o
	$(call quietly,LD) $(LINK) $(call libraries,egl glesv2)
$(BUILD)/examples/glfw/%: $(BUILD)/obj/examples/glfw/%.o
	$(call quietly,LD) $(LINK) $(call libraries,glfw3 gl)

# Its threads outlive a dlclose().
$(BUILD)/libEGL_karat.so.0: driver/exports.map $(DRIVER_OBJECTS) $(frames.archives)
	$(call quietly,LD) $(CC) $(CFLAGS) $(LDFLAGS) -shared -o $@ -Wl,--version-script,$^ \
		-Wl,--as-needed,-z,nodelete,-soname,$(@F) $(call libraries,x11-xcb xcb-shm) $(LIBS)

# libglvnd finds a vendor of GLX by this name.
$(BUILD)/libGLX_karat.so.0: $(BUILD)/libEGL_karat.so.0
	$(call quietly,LN) ln -sf $(<F) $@

# It is loaded into programs of every kind, so it is never instrumented.
$(BUILD)/libkarat-clock.so: $(wildcard driver/clock/*) $(COMPILER)
	$(call quietly,LD) $(CC) $(filter-out -fsanitize% --coverage,$(CPPFLAGS) $(CFLAGS) $(LDFLAGS)) -U_FORTIFY_SOURCE \
		$(EXACT_FLAGS) $(PIC_FLAGS) $(WARNINGS) -shared $(filter %.c,$^) -o $@ -ldl

vendor_file = printf '{"file_format_version": "1.0.0", "ICD": {"library_path": "%s"}}\n' \
	"$$(printf %s "$(1)" | sed 's/["\\]/\\&/g')/libEGL_karat.so.0"
$(BUILD)/karat-egl.json: $(BUILD)/libEGL_karat.so.0
	$(call quietly,GEN) \
		$(call vendor_file,$(abspath $(@D))) > $@

KHRONOS_HEADERS = $(addprefix $(shell $(PKG_CONFIG) --variable=includedir glesv2)/,GLES3/gl32.h GLES2/gl2ext.h \
	GL/glcorearb.h GL/gl.h GL/glext.h)
$(DRIVER_OBJECTS) $(call objects,$(call sources,tests/driver)) $(addprefix tidy/,$(call sources,driver tests/driver)): | $(BUILD)/generated/gl_registry.inc
$(BUILD)/generated/gl_registry.inc: driver/registry.sh driver/gl/features.txt
	$(call quietly,GEN) sh $^ $(KHRONOS_HEADERS) > $@

# The tests are ordinary GL programs.
$(eval $(call test_rule,driver,$$(RASTER) | $$(DRIVER_FILES) $$(BUILD)/karat $$(BUILD)/karat-play,$$(call libraries,egl glesv2 xcb) $$(RASTER_LIBS)))
$(BUILD)/tests/driver/desktop/%: TEST_LIBS += $(call libraries,gl x11)
RANDOM_CALLS := $(call objects,tests/driver/gl_testing.c $(filter-out %_test.c,$(wildcard tests/driver/random/*.c)))
$(BUILD)/tests/threads/gl_%: $(BUILD)/obj/tests/threads/gl_%.o $(RANDOM_CALLS) \
		$(SUPPORT) $(RASTER) | $(DRIVER_FILES)
	$(call quietly,LD) $(LINK) $(TEST_LIBS) $(call libraries,egl glesv2) $(RASTER_LIBS)
