// OpenGL as a window system sees it: contexts, and the surfaces that they draw on. The caller holds
// the lock.
#ifndef KT_DRIVER_GL_H
#define KT_DRIVER_GL_H

#include "../khronos.h"
#include "../record/record.h"

// NULL unless the driver has this function.
void *kt_drv_gl_function(const char *name);

// --- Surfaces ------------------------------------------------------------------------------------

typedef struct gl_visual {
    bool alpha, srgb;
    uint8_t depth_bits, stencil_bits, samples;
    bool is_single; // it has no back buffer
} gl_visual;

typedef struct gl_surface gl_surface;

// Tells a window's size. A surface asks once in each frame, just before it is first drawn on.
typedef void gl_measure(void *window, uint32_t *width, uint32_t *height);

// For kt_drv_release(). `measure` may be NULL.
gl_surface *kt_drv_create_surface(gl_visual visual, uint32_t width, uint32_t height,
                                  gl_measure *measure, void *window);
// `show` then gets each flush of what a program draws on the front buffer, which ends a frame.
typedef void gl_show(void *window, const kt_texture *picture);
void kt_drv_show_front(gl_surface *surface, gl_show *show);
void kt_drv_surface_size(gl_surface *surface, uint32_t *width, uint32_t *height);
// Draws what is pending, and gives one sample for each pixel. NULL if there are none.
const kt_texture *kt_drv_surface_picture(gl_surface *surface);
// Ends the frame, and gives that picture for kt_drv_present(). It may still be being drawn.
const kt_texture *kt_drv_swap(gl_surface *surface);

// --- Contexts ------------------------------------------------------------------------------------

// Each has what those before it have. The last is desktop OpenGL before its core profile.
typedef enum gl_api { ES_API, CORE_API, OLD_API } gl_api;

typedef struct gl_options {
    gl_api api;
    bool debug, robust_access, is_forward_compatible;
    bool is_for_es2;     // which allows depth and stencil in two images
    bool reports_resets; // a frame that fails loses the context
} gl_options;

typedef struct gl_context gl_context;

// Sets the API that serves a program's request. Returns why none does, or NULL.
const char *kt_drv_choose_version(gl_options *options, gl_api profile, int major, int minor);
_Noreturn void kt_drv_refuse_fixed_function(const char *what);

// For kt_drv_release(). `shared` may be NULL.
gl_context *kt_drv_create_context(gl_options options, gl_context *shared);
// For this thread. All may be NULL. The caller keeps them alive while they are current.
void kt_drv_make_current(gl_context *gl, gl_surface *draw, gl_surface *read);
// The same for a window system's own `context`, `draw` and `read`, each with its `gl`. `current`
// then holds those of `next`.
#define MAKE_CURRENT(current, next)                                     \
    do {                                                                \
        kt_drv_make_current((next).context ? (next).context->gl : NULL, \
                            (next).draw ? (next).draw->gl : NULL,       \
                            (next).read ? (next).read->gl : NULL);      \
        HOLD((current).context, (next).context);                        \
        HOLD((current).draw, (next).draw);                              \
        HOLD((current).read, (next).read);                              \
    } while (0)

// --- Images that contexts share ------------------------------------------------------------------

typedef struct gl_shared_image gl_shared_image;

typedef enum gl_sharing { SHARED, NO_SUCH_OBJECT, NO_SUCH_LEVEL, NO_MEMORY_TO_SHARE } gl_sharing;

// `target` is GL_RENDERBUFFER or that of a glTexImage call. OES_EGL_image knows the result by
// `handle`, until kt_drv_release().
gl_sharing kt_drv_share_image(gl_context *gl, GLenum target, GLuint name, GLint level, GLint layer,
                              const void *handle, gl_shared_image **shared);

#endif
