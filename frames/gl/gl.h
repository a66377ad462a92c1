// The parts of the OpenGL backend. docs/gl-backend.md explains how frames map to OpenGL.
#ifndef KT_FRAMES_GL_H
#define KT_FRAMES_GL_H

#include "build_settings.h"
#include "glsl.h"

#if KT_HAVE_GL
#define EGL_NO_X11
#include <epoxy/egl.h>
#include <epoxy/gl.h>

// --- The driver ----------------------------------------------------------------------------------

// What the calling thread had current.
typedef struct kt_gl_host {
    EGLenum api;
    EGLDisplay display;
    EGLSurface draw, read;
    EGLContext context;
} kt_gl_host;

typedef struct kt_gl_device {
    kt_gl_host host;
    EGLDisplay display;
    EGLContext context;
    char name[256];
    GLint max_size, max_viewport[2], max_samples, max_buffer_texels, subpixel_bits;
    uint32_t block_texels; // of records that a uniform block should hold
    GLfloat point_sizes[2], line_widths[2];
    bool skips_srgb_decode, clamps_offset, has_views, has_anisotropy;
} kt_gl_device;

// Leaves the context current.
bool kt_gl_device_open(kt_gl_device *device, bool software, kt_error *error);
void kt_gl_device_close(kt_gl_device *device);
// The context is current only during a call, so that any thread may make the next one. Leaving
// gives the thread back the context that it had.
bool kt_gl_device_enter(kt_gl_device *device, kt_error *error);
void kt_gl_device_leave(const kt_gl_device *device);

// --- Objects that outlive a frame ----------------------------------------------------------------

typedef struct kt_gl_key {
    uint64_t low, high;
} kt_gl_key;

// The first member of whatever is cached.
typedef struct kt_gl_entry {
    kt_gl_key key;
    struct kt_gl_entry *next_in_bucket, *next;
    uint64_t last_frame;
    void (*destroy)(struct kt_gl_entry *entry);
} kt_gl_entry;

enum { KT_GL_BUCKETS = 1 << 13 };

typedef struct kt_gl_cache {
    kt_gl_entry *buckets[KT_GL_BUCKETS], *first;
    uint64_t frame;
} kt_gl_cache;

// Finds the entry, or adds `size` zeroed bytes as one. NULL when out of memory.
void *kt_gl_cache_get(kt_gl_cache *cache, kt_gl_key key, size_t size,
                      void (*destroy)(kt_gl_entry *entry), kt_error *error);
void *kt_gl_cache_find(kt_gl_cache *cache, kt_gl_key key);
// Ends a frame, keeping only the entries that the latest `frames` frames used.
void kt_gl_cache_evict(kt_gl_cache *cache, uint64_t frames);

// --- The backend's state -------------------------------------------------------------------------

// Texture units: each slot, the first eight again with depth comparison, and the records.
enum { KT_GL_COMPARE_UNIT = KT_MAX_SLOTS, KT_GL_RECORD_UNIT = KT_MAX_SLOTS + KT_MAX_SAMPLERS };

typedef struct kt_gl_offset {
    float slope, slope_limit;
    float constant, units; // the first for a twin to add, the second for the driver
} kt_gl_offset;

typedef struct kt_gl_rarities {
    float near_depth, far_depth;
    uint32_t masked_samples, alpha_to_coverage, only_vertices, alpha_to_one;
    uint32_t fill, logic_op, first_provokes, sizes_points, flips_points, clamps_depth, clip_planes;
} kt_gl_rarities;

// What was last set, so that nothing is set twice. Valid only while `known`.
typedef struct kt_gl_bound {
    bool known;
    GLuint program, vertex_array, textures[KT_GL_RECORD_UNIT], samplers[KT_GL_RECORD_UNIT];
    kt_rect viewport, scissor;
    GLenum depth_range, front_face;
    kt_cull cull;
    kt_compare depth_test;
    bool depth_write;
    kt_gl_offset offset;
    kt_stencil_state stencil;
    kt_blend_state blend;
    uint8_t masked_channels[KT_MAX_COLORS], blended_targets;
    kt_gl_rarities rarities;
    float size;
} kt_gl_bound;

typedef struct kt_gl_output {
    GLuint texture;
    uint32_t width, height;
    bool srgb, bottom_up;
} kt_gl_output;

typedef struct kt_gl {
    kt_gl_device device;
    kt_gl_desc desc;
    kt_gl_cache resources, programs;
    kt_gl_bound bound;
    kt_gl_output output;
    GLuint compare_sampler;
    GLuint pass_framebuffer, copy_framebuffers[2];
    GLuint white, no_vertices, record_buffer, record_texture;
    GLuint stream_array, stream_buffers[KT_ATTRIBUTE_COUNT + 2]; // then indices, and feedback
    GLuint queries[2];                                           // of samples and primitives
    uint64_t record_hash;                                        // of what record_buffer holds
    GLuint shapes[KT_MAX_SLOTS], shape_buffers[KT_MAX_SLOTS];    // of the last draw that had any
    GLuint copiers[3]; // of depth from one sample, of depth from several, and of colour

    const kt_glsl_program *first_half; // of the draw in progress, if it has a geometry shader
    kt_error *error;                   // of the call in progress
    bool unsupported;                  // its failure is the driver's lack
} kt_gl;

// For `return KT_GL_LACKS(gl, "...")`.
#define KT_GL_LACKS(gl, ...) ((gl)->unsupported = true, KT_FAIL((gl)->error, __VA_ARGS__))

// --- Meshes and textures -------------------------------------------------------------------------

typedef struct kt_gl_format {
    GLenum internal, channels, type;
    bool can_be_target;
} kt_gl_format;

// The channels and type are those of the texels that Karat stores for it.
kt_gl_format kt_gl_format_of(kt_format format);
// Stencil needs depth beside it, and a blit needs equal formats.
#define KT_GL_PACKED_FORMAT GL_DEPTH32F_STENCIL8
GLenum kt_gl_internal_format(const kt_texture *texture);

// These upload what is new or changed. They return 0 on failure.
GLuint kt_gl_vertex_array(kt_gl *gl, const kt_mesh *mesh);
GLuint kt_gl_texture(kt_gl *gl, const kt_texture *texture);
// A 2D texture with one sample of each pixel, which the caller deletes.
GLuint kt_gl_upload_sample(kt_gl *gl, const kt_texture *texture, uint32_t sample);
// What the driver holds for the texture, or 0.
GLuint kt_gl_uploaded_texture(kt_gl *gl, const kt_texture *texture);
void kt_gl_swizzle(GLuint name, const uint8_t swizzle[4]);
// The levels that the sampler sees, with its swizzle.
GLuint kt_gl_sampled_texture(kt_gl *gl, const kt_sampler *sampler);
// A 2D texture that shares the slice's memory.
GLuint kt_gl_flat_texture(kt_gl *gl, const kt_texture *texture, kt_slice slice);
GLuint kt_gl_sampler(kt_gl *gl, const kt_sampler *sampler, bool compares);
// shapes.c: gives a GLSL program's 1D, rectangle and buffer samplers textures of their own type.
bool kt_gl_bind_shapes(kt_gl *gl, const kt_draw *draw);
// A target whose contents last for one pass. Those that are needed at once have different numbers.
GLuint kt_gl_scratch(kt_gl *gl, GLenum format, kt_rect area, uint32_t samples, uint32_t number);
// A texture that the caller deletes.
GLuint kt_gl_storage(kt_gl *gl, GLenum format, uint32_t width, uint32_t height, uint32_t levels);

// --- Copying -------------------------------------------------------------------------------------

// What a framebuffer can hold.
typedef struct kt_gl_surface {
    GLuint name; // 0: none
    kt_slice slice;
    bool is_layered;
} kt_gl_surface;

// Its name is 0 on failure.
kt_gl_surface kt_gl_surface_of(kt_gl *gl, const kt_texture *texture, kt_slice slice);
void kt_gl_attach(GLuint framebuffer, GLenum attachment, kt_gl_surface surface);
// Copies what a target with this number holds. It resolves samples, or fills them.
void kt_gl_blit(kt_gl *gl, uint32_t number, kt_gl_surface from, kt_corners from_corners,
                kt_gl_surface to, kt_corners to_corners, GLenum filter);
// Between a depth texture and a scratch target with so many samples.
bool kt_gl_move_depth(kt_gl *gl, const kt_texture *texture, kt_slice slice, GLuint scratch,
                      uint32_t samples, kt_rect area, bool storing);
// Gives the driver's texture the samples that Karat's has.
bool kt_gl_fill_samples(kt_gl *gl, const kt_texture *texture);
// `to` has KT_GL_PACKED_FORMAT, unless it is a colour.
bool kt_gl_copy(kt_gl *gl, const kt_copy *copy, kt_gl_surface to, uint32_t samples, kt_rect area);

static inline kt_corners kt_corners_of(kt_rect area) {
    return (kt_corners){0, 0, area.width, area.height};
}

static inline uint32_t kt_stored_samples(const kt_texture *texture) {
    const kt_texture_desc desc = kt_texture_describe(texture);
    return desc.kind == KT_TEXTURE_SAMPLES ? desc.layers : 1;
}

// --- Programs ------------------------------------------------------------------------------------

// Returns 0 on failure.
GLuint kt_gl_link(kt_gl *gl, const char *vertex, const char *fragment);

// blocks.c: a GLSL program's uniform blocks, laid out as the driver wants them.
typedef struct kt_gl_blocks kt_gl_blocks;

// NULL when out of memory.
kt_gl_blocks *kt_gl_blocks_create(GLuint program, const kt_glsl_interface *has);
// Accepts NULL.
void kt_gl_blocks_destroy(kt_gl_blocks *self);
void kt_gl_blocks_feed(const kt_gl_blocks *self, const kt_draw *draw);

// Binds the draw's program, uniforms and textures.
bool kt_gl_use_shader(kt_gl *gl, const kt_draw *draw, const kt_gl_placement *placement,
                      bool depth_only);

// --- Executing -----------------------------------------------------------------------------------

// Whether `wanted` differs from `held`, which then takes its value.
bool kt_gl_differs(void *held, const void *wanted, size_t size);
// The same for a field of kt_gl_bound.
#define KT_GL_CHANGES(gl, field, wanted) \
    (kt_gl_differs(&(gl)->bound.field, &(wanted), sizeof(wanted)) || !(gl)->bound.known)

kt_rect kt_gl_overlap(kt_rect a, kt_rect b);
GLenum kt_gl_comparison(kt_compare compare);
// Sets the fixed state, apart from the viewport and the scissor.
void kt_gl_set_state(kt_gl *gl, const kt_draw *draw, kt_convention convention, kt_gl_offset offset);
// streams.c: these two frame the call that draws, for what the draw captures and counts.
bool kt_gl_begin_effects(kt_gl *gl, const kt_pass *pass, const kt_draw *draw);
bool kt_gl_end_effects(kt_gl *gl, const kt_draw *draw);
bool kt_gl_upload_streams(kt_gl *gl, const kt_draw *draw);
void kt_gl_draw_streams(const kt_gl *gl, const kt_streams *streams);
GLenum kt_gl_mode_of(kt_topology topology);
// Opens every mask and turns every test off, for clearing and copying.
void kt_gl_reset_state(kt_gl *gl);
bool kt_gl_draw(kt_gl *gl, const kt_pass *pass, const kt_draw *draw, kt_rect target);
bool kt_gl_pass(kt_gl *gl, const kt_pass *pass);

#endif
#endif
