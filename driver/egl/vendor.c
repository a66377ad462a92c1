// The function by which libglvnd finds all of EGL's others.
#include "egl.h"

#include <glvnd/libeglabi.h>
#include <string.h>

static const __EGLapiExports *glvnd;

// The functions of extensions that libglvnd does not know. It hands a program these stand-ins,
// which must find the vendor that a display or a device belongs to, whichever that is. X(name,
// Karat's function, result, owner, parameters, arguments)
// clang-format off
#define EXTENSION_CALLS(X)                                                                       \
    X(eglCreateSyncKHR, eglCreateSyncKHR, EGLSync, Display,                                      \
      (EGLDisplay a, EGLenum b, const EGLint *c), (a, b, c))                                     \
    X(eglDestroySyncKHR, eglDestroySync, EGLBoolean, Display, (EGLDisplay a, EGLSync b), (a, b)) \
    X(eglClientWaitSyncKHR, eglClientWaitSync, EGLint, Display,                                  \
      (EGLDisplay a, EGLSync b, EGLint c, EGLTime d), (a, b, c, d))                              \
    X(eglWaitSyncKHR, eglWaitSync, EGLint, Display,                                              \
      (EGLDisplay a, EGLSync b, EGLint c), (a, b, c))                                            \
    X(eglGetSyncAttribKHR, eglGetSyncAttribKHR, EGLBoolean, Display,                             \
      (EGLDisplay a, EGLSync b, EGLint c, EGLint *d), (a, b, c, d))                              \
    X(eglCreateImageKHR, eglCreateImageKHR, EGLImage, Display,                                   \
      (EGLDisplay a, EGLContext b, EGLenum c, void *d, const EGLint *e), (a, b, c, d, e))        \
    X(eglDestroyImageKHR, eglDestroyImage, EGLBoolean, Display,                                  \
      (EGLDisplay a, EGLImage b), (a, b))                                                        \
    X(eglQueryDeviceAttribEXT, eglQueryDeviceAttribEXT, EGLBoolean, Device,                      \
      (EGLDeviceEXT a, EGLint b, EGLAttrib *c), (a, b, c))                                       \
    X(eglQueryDeviceStringEXT, eglQueryDeviceStringEXT, const char *, Device,                    \
      (EGLDeviceEXT a, EGLint b), (a, b))
// clang-format on

// Sets an error if that vendor has none.
static void *function_of(__EGLvendorInfo *vendor, int index, EGLint error) {
    void *function = vendor ? (void *)glvnd->fetchDispatchEntry(vendor, index) : NULL;
    if (function) {
        (void)glvnd->setLastVendor(vendor);
    } else {
        glvnd->setEGLError(error);
    }
    return function;
}

enum { BAD_Display = EGL_BAD_DISPLAY, BAD_Device = EGL_BAD_DEVICE_EXT };

#define STAND_IN(name, own, result, owner, parameters, arguments)                      \
    static int index_of_##name = -1;                                                   \
    static result find_##name parameters {                                             \
        glvnd->threadInit();                                                           \
        __typeof__(name) *function =                                                   \
            function_of(glvnd->getVendorFrom##owner(a), index_of_##name, BAD_##owner); \
        return function ? function arguments : 0;                                      \
    }
EXTENSION_CALLS(STAND_IN)

static const struct entry {
    const char *name;
    void *function, *stand_in;
    int *index;
} entries[] = {
#define EXTENSION_ENTRY(name, own, ...) \
    {#name, (void *)kt_##own, (void *)find_##name, &index_of_##name},
#define ENTRY(name) {#name, (void *)kt_##name, NULL, NULL},
    EXTENSION_CALLS(EXTENSION_ENTRY) EGL_CALLS(ENTRY){0}};

// The one that ends the table, if there is no other.
static const struct entry *entry_of(const char *name) {
    const struct entry *entry = entries;
    while (entry->name && strcmp(entry->name, name) != 0) {
        entry++;
    }
    return entry;
}

static void *find_function(const char *name) {
    return name[0] == 'e' ? entry_of(name)->function : kt_drv_gl_function(name);
}

static void *find_stand_in(const char *name) {
    return entry_of(name)->stand_in;
}

static void set_index(const char *name, int index) {
    if (entry_of(name)->index) {
        *entry_of(name)->index = index;
    }
}

static EGLBoolean has_api(EGLenum api) {
    return api == EGL_OPENGL_ES_API || api == EGL_OPENGL_API;
}

EGLenum kt_drv_bound_api(void) {
    return glvnd->getCurrentApi();
}

static const char *vendor_string(int name) {
    return name == __EGL_VENDOR_STRING_PLATFORM_EXTENSIONS
               ? "EGL_EXT_platform_device EGL_EXT_platform_x11 EGL_EXT_platform_xcb "
                 "EGL_KHR_platform_x11 EGL_MESA_platform_surfaceless"
               : NULL;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier)
EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
                      __EGLapiImports *imports) {
    (void)vendor;
    if (EGL_VENDOR_ABI_GET_MAJOR_VERSION(version) != EGL_VENDOR_ABI_MAJOR_VERSION) {
        return EGL_FALSE;
    }
    glvnd = exports;
    imports->getPlatformDisplay = kt_eglGetPlatformDisplay;
    imports->getSupportsAPI = has_api;
    imports->getVendorString = vendor_string;
    imports->getProcAddress = find_function;
    imports->getDispatchAddress = find_stand_in;
    imports->setDispatchIndex = set_index;
    return EGL_TRUE;
}
