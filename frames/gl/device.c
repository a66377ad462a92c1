// Finds a driver through EGL and makes a context with no window.
#include "gl.h"

#if KT_HAVE_GL
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 32, MAX_BLOCK_BYTES = 1 << 16 };

static const char *const install_hint =
    "install the GPU's driver, or libegl1, libopengl0, libegl-mesa0 and libgl1-mesa-dri";

// libepoxy aborts when a library that it needs is missing.
static bool libraries_load(void) {
    return epoxy_has_egl() &&
           (dlopen("libOpenGL.so.0", RTLD_LAZY) || dlopen("libGL.so.1", RTLD_LAZY));
}

static bool is_software(EGLDeviceEXT handle) {
    const char *extensions = eglQueryDeviceStringEXT(handle, EGL_EXTENSIONS);
    return extensions && epoxy_extension_in_string(extensions, "EGL_MESA_device_software");
}

static bool has_features(kt_error *error) {
    static const char *const needed[] = {"GL_ARB_direct_state_access", "GL_ARB_clip_control",
                                         "GL_ARB_texture_storage"};
    for (size_t index = 0; index < sizeof needed / sizeof *needed; index++) {
        if (!epoxy_has_gl_extension(needed[index])) {
            return KT_FAIL(error, "%s lacks %s", glGetString(GL_RENDERER), needed[index]);
        }
    }
    return true;
}

// In a loop, Mesa 22's llvmpipe reads a block word by word for each pixel, so a texture is faster.
static uint32_t block_texels(const char *name) {
    const char *mesa = strstr(name, "llvmpipe") ? strstr(name, "Mesa ") : NULL;
    if (mesa && strtol(mesa + strlen("Mesa "), NULL, 10) < 26) {
        return 0;
    }
    GLint bytes = 0;
    glGetIntegerv(GL_MAX_UNIFORM_BLOCK_SIZE, &bytes);
    return (uint32_t)(bytes < MAX_BLOCK_BYTES ? bytes : MAX_BLOCK_BYTES) / 16;
}

static void describe(kt_gl_device *device) {
    (void)snprintf(device->name, sizeof device->name, "%s, OpenGL %s", glGetString(GL_RENDERER),
                   glGetString(GL_VERSION));
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device->max_size);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, device->max_viewport);
    glGetIntegerv(GL_SUBPIXEL_BITS, &device->subpixel_bits);
    glGetIntegerv(GL_MAX_SAMPLES, &device->max_samples);
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &device->max_buffer_texels);
    device->block_texels = block_texels(device->name);
    glGetFloatv(GL_POINT_SIZE_RANGE, device->point_sizes);
    glGetFloatv(GL_ALIASED_LINE_WIDTH_RANGE, device->line_widths);
    device->skips_srgb_decode = epoxy_has_gl_extension("GL_EXT_texture_sRGB_decode");
    device->has_views = epoxy_has_gl_extension("GL_ARB_texture_view");
    device->has_anisotropy = epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic");
    device->clamps_offset = epoxy_has_gl_extension("GL_EXT_polygon_offset_clamp");
}

static bool try_device(kt_gl_device *device, EGLDeviceEXT handle, kt_error *error) {
    static const EGLint core_3_3[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                      EGL_NONE};
    device->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, handle, NULL);
    const EGLenum api = eglQueryAPI();
    if (!eglInitialize(device->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return KT_FAIL(error, "EGL cannot start its driver (error 0x%x)", (unsigned)eglGetError());
    }
    device->context = eglCreateContext(device->display, EGL_NO_CONFIG_KHR, NULL, core_3_3);
    const unsigned code = (unsigned)eglGetError();
    (void)eglBindAPI(api);
    if (!device->context) {
        return KT_FAIL(error, "the driver has no OpenGL 3.3 without a window (error 0x%x)", code);
    }
    if (!kt_gl_device_enter(device, error) || !has_features(error)) {
        kt_gl_device_close(device);
        return false;
    }
    describe(device);
    return true;
}

bool kt_gl_device_open(kt_gl_device *device, bool software, kt_error *error) {
    if (!libraries_load()) {
        return KT_FAIL(error, "no OpenGL driver: its libraries are missing; %s", install_hint);
    }
    EGLDeviceEXT handles[MAX_DEVICES];
    EGLint count = 0;
    const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    if (extensions && epoxy_extension_in_string(extensions, "EGL_EXT_platform_device")) {
        (void)eglQueryDevicesEXT(MAX_DEVICES, handles, &count);
    }
    kt_error reason = {"EGL lists no suitable device"};
    for (int in_software = software; in_software <= 1; in_software++) {
        for (EGLint index = 0; index < count; index++) {
            if (is_software(handles[index]) == in_software &&
                try_device(device, handles[index], &reason)) {
                return true;
            }
        }
    }
    return KT_FAIL(error, "no OpenGL driver: %s; %s", reason.message, install_hint);
}

// The display stays initialised, since the whole process shares it.
void kt_gl_device_close(kt_gl_device *device) {
    kt_gl_device_leave(device);
    (void)eglDestroyContext(device->display, device->context);
}

bool kt_gl_device_enter(kt_gl_device *device, kt_error *error) {
    device->host =
        (kt_gl_host){eglQueryAPI(), eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                     eglGetCurrentSurface(EGL_READ), eglGetCurrentContext()};
    return (eglBindAPI(EGL_OPENGL_API) &&
            eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, device->context)) ||
           KT_FAIL(error, "cannot use the OpenGL context (error 0x%x)", (unsigned)eglGetError());
}

void kt_gl_device_leave(const kt_gl_device *device) {
    const kt_gl_host *host = &device->host;
    (void)eglMakeCurrent(host->context ? host->display : device->display, host->draw, host->read,
                         host->context);
    (void)eglBindAPI(host->api);
}
#endif
