// Places a draw in its target, under the pass's convention, and issues it.
#include "gl.h"

#if KT_HAVE_GL
#include <math.h>
#include <string.h>

// Whether the box lies wholly beyond one plane, with a margin for KT_D3D9's shift.
static bool is_out_of_view(kt_box box, const kt_gl_placement *placement) {
    const kt_vec2 reach = {1 + placement->scale_offset.z, 1 + placement->scale_offset.w};
    unsigned beyond = 0x3F;
    for (int corner = 0; beyond && corner < 8; corner++) {
        const kt_vec3 at = kt_box_corner(box, corner);
        const kt_vec4 p = kt_mat4_apply(placement->transform, (kt_vec4){at.x, at.y, at.z, 1});
        beyond &= (unsigned)((p.x < -reach.x * p.w) | (p.x > reach.x * p.w) << 1 |
                             (p.y < -reach.y * p.w) << 2 | (p.y > reach.y * p.w) << 3 |
                             (p.z < placement->near_plane * p.w) << 4 | (p.z > p.w) << 5);
    }
    return beyond != 0;
}

kt_rect kt_gl_overlap(kt_rect a, kt_rect b) {
    const int32_t x = a.x > b.x ? a.x : b.x, y = a.y > b.y ? a.y : b.y;
    const double right = fmin((double)a.x + a.width, (double)b.x + b.width);
    const double bottom = fmin((double)a.y + a.height, (double)b.y + b.height);
    return (kt_rect){x, y, (int32_t)fmax(right - x, 0), (int32_t)fmax(bottom - y, 0)};
}

// Through a viewport that is a power of two wide and centred on 0, pixels come back unrounded.
static kt_rect window_space_viewport(const kt_gl *gl, kt_rect target) {
    int32_t size = 1 << 14;
    while (size > gl->device.max_viewport[0] || size > gl->device.max_viewport[1]) {
        size /= 2;
    }
    const int32_t start = target.width <= size / 2 && target.height <= size / 2 ? -size / 2 : 0;
    return (kt_rect){start, start, size, size};
}

// Whether the driver's own viewport and depth offset are all that can move the draw.
static bool places_itself(const kt_gl *gl, const kt_draw *draw) {
    const kt_glsl_program *own = kt_gl_own_program(draw->shader, &gl->desc.shaders);
    return own && !kt_glsl_takes_transform(own);
}

// OpenGL drops a whole point whose centre is outside the viewport, so points and lines get a
// margin.
static kt_rect viewport_of(const kt_gl *gl, const kt_draw *draw, kt_rect area, kt_rect target) {
    if (draw->window_space) {
        return window_space_viewport(gl, target);
    }
    const int32_t margin = (int32_t)draw->size / 2 + 1;
    const kt_rect wider = {area.x - margin, area.y - margin, area.width + 2 * margin,
                           area.height + 2 * margin};
    const bool fits =
        wider.width <= gl->device.max_viewport[0] && wider.height <= gl->device.max_viewport[1];
    return fits && kt_draw_topology(draw) != KT_TRIANGLES && !places_itself(gl, draw) ? wider
                                                                                      : area;
}

// OpenGL's constant offset is in steps that vary with depth, and its limit has only one side.
static bool find_offset(kt_gl *gl, const kt_draw *draw, kt_gl_offset *offset) {
    const kt_depth_state *depth = &draw->depth;
    *offset = (kt_gl_offset){depth->slope_bias, .constant = depth->bias};
    if (depth->slope_bias != 0 && kt_draw_topology(draw) == KT_LINES) {
        return KT_GL_LACKS(gl, "OpenGL has no slope bias for lines");
    }
    if (depth->bias_limit == 0) {
        return true;
    }
    const float limit = copysignf(depth->bias_limit, depth->slope_bias);
    if (depth->slope_bias == 0 || depth->bias / limit >= 1) {
        const float size = fminf(fabsf(depth->bias), depth->bias_limit);
        *offset = (kt_gl_offset){.constant = copysignf(size, depth->bias)};
        return true;
    }
    if (!gl->device.clamps_offset || depth->bias / limit < -1) {
        return KT_GL_LACKS(gl, "the driver cannot limit this depth bias");
    }
    offset->slope_limit = limit - depth->bias;
    return true;
}

static const char *lack_for_extras(const kt_gl *gl, const kt_pass *pass, const kt_draw *draw) {
    const kt_draw_extras *extras = draw->extras;
    if ((extras->maps_depth || extras->clamps_depth) && draw->depth.bias != 0 &&
        !places_itself(gl, draw)) {
        return "the backend adds no constant depth bias within a range of depths";
    }
    if (extras->has_gaps ||
        (extras->front_fill != extras->back_fill && draw->cull == KT_CULL_NONE)) {
        return "OpenGL has no gaps, and one fill for both faces";
    }
    return pass->samples <= 1 && (extras->masked_samples & 1 ||
                                  (extras->line_rectangles && kt_draw_topology(draw) == KT_LINES))
               ? "OpenGL masks samples, and draws lines as rectangles, only where a pass has "
                 "several"
               : NULL;
}

// A twin gives one colour of floats.
static const char *lack_for_targets(const kt_pass *pass, const kt_draw *draw) {
    const uint32_t written =
        kt_pass_textures(pass) & (draw->shader ? kt_shader_targets(draw->shader) : 0);
    return written > 1 || (written && kt_holds_integers(kt_texture_format(pass->color)))
               ? "twins write neither integers nor a second colour"
               : NULL;
}

static bool is_within_limits(kt_gl *gl, const kt_pass *pass, const kt_draw *draw,
                             kt_rect viewport) {
    const kt_gl_device *device = &gl->device;
    const kt_glsl_program *own = kt_gl_own_program(draw->shader, &gl->desc.shaders);
    if (draw->shader && !own && !kt_glsl_twin(draw->shader, &gl->desc.shaders)) {
        return KT_GL_LACKS(gl, "the shader \"%s\" has no GLSL twin", draw->shader->name);
    }
    if (own && kt_glsl_desc_of(own)->half != KT_GLSL_WHOLE && !gl->first_half) {
        return KT_GL_LACKS(gl, "a geometry shader needs a draw of its first half just before");
    }
    const char *lack = own ? kt_gl_own_lack(own, pass, draw) : kt_gl_lack(draw);
    lack = lack || !own ? lack : kt_gl_attribute_lack(gl->first_half ? gl->first_half : own);
    lack = lack || own ? lack : lack_for_targets(pass, draw);
    lack = lack || !draw->extras ? lack : lack_for_extras(gl, pass, draw);
    if (lack) {
        return KT_GL_LACKS(gl, "%s", lack);
    }
    if (viewport.width > device->max_viewport[0] || viewport.height > device->max_viewport[1]) {
        return KT_GL_LACKS(gl, "a viewport of %dx%d is beyond the driver's %dx%d", viewport.width,
                           viewport.height, device->max_viewport[0], device->max_viewport[1]);
    }
    const kt_topology topology = kt_draw_topology(draw);
    const float *sizes = topology == KT_LINES ? device->line_widths : device->point_sizes;
    if (topology != KT_TRIANGLES && draw->size != 0 &&
        (draw->size < sizes[0] || draw->size > sizes[1])) {
        return KT_GL_LACKS(gl, "the driver cannot draw %s of that size",
                           topology == KT_LINES ? "lines" : "points");
    }
    return true;
}

// A draw that is out of view keeps its uploads too, for when it comes back.
static GLuint upload(kt_gl *gl, const kt_draw *draw) {
    for (int slot = 0; slot < (int)kt_draw_slot_count(draw); slot++) {
        const kt_texture *texture = kt_draw_sampler(draw, slot)->texture;
        if (texture && !kt_gl_texture(gl, texture)) {
            return 0;
        }
    }
    if (draw->streams) {
        return kt_gl_upload_streams(gl, draw) ? gl->stream_array : 0;
    }
    return kt_gl_vertex_array(gl, draw->mesh);
}

static void set_rectangles(kt_gl *gl, kt_rect viewport, kt_rect scissor, bool crops) {
    if (KT_GL_CHANGES(gl, viewport, viewport)) {
        glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    }
    if (KT_GL_CHANGES(gl, scissor, scissor)) {
        glScissor(scissor.x, scissor.y, scissor.width, scissor.height);
        if (crops) {
            glEnable(GL_SCISSOR_TEST);
        } else {
            glDisable(GL_SCISSOR_TEST);
        }
    }
}

static void draw_mesh(const kt_draw *draw) {
    const kt_mesh_desc *mesh = kt_mesh_describe(draw->mesh);
    const uint32_t corners = mesh->topology == KT_TRIANGLES ? 3
                             : mesh->topology == KT_LINES   ? 2
                                                            : 1;
    const uint32_t count =
        draw->count ? draw->count : kt_mesh_primitive_count(draw->mesh) - draw->first;
    const uintptr_t offset = sizeof(uint32_t) * corners * draw->first;
    glDrawRangeElements(kt_gl_mode_of(mesh->topology), 0, mesh->vertex_count - 1,
                        (GLsizei)(count * corners), GL_UNSIGNED_INT,
                        (const void *)offset); // NOLINT(performance-no-int-to-ptr)
}

static bool issue(kt_gl *gl, const kt_pass *pass, const kt_draw *draw, GLuint vertex_array) {
    if (KT_GL_CHANGES(gl, vertex_array, vertex_array)) {
        glBindVertexArray(vertex_array);
    }
    if (draw->extras && !kt_gl_begin_effects(gl, pass, draw)) {
        return false;
    }
    if (draw->streams) {
        kt_gl_draw_streams(gl, draw->streams);
    } else {
        draw_mesh(draw);
    }
    return !draw->extras || kt_gl_end_effects(gl, draw);
}

static bool does_nothing(const kt_gl *gl, const kt_draw *draw, const kt_gl_placement *placement) {
    if (!draw->mesh) {
        return false;
    }
    const kt_mesh_desc *mesh = kt_mesh_describe(draw->mesh);
    const bool has_bounds = !draw->window_space && mesh->topology == KT_TRIANGLES &&
                            mesh->attributes[KT_POSITION].components < 4 && !draw->extras &&
                            !(draw->shader && kt_shader_displaces(draw->shader)) &&
                            !kt_gl_own_program(draw->shader, &gl->desc.shaders);
    return mesh->index_count == 0 ||
           (has_bounds && is_out_of_view(kt_mesh_bounds(draw->mesh), placement));
}

bool kt_gl_draw(kt_gl *gl, const kt_pass *pass, const kt_draw *draw, kt_rect target) {
    const kt_rect area = draw->viewport.width ? draw->viewport : target;
    const kt_rect viewport = viewport_of(gl, draw, area, target);
    const kt_rect scissor =
        kt_gl_overlap(kt_gl_overlap(area, target), draw->scissor_test ? draw->scissor : target);
    kt_gl_offset offset;
    if (!is_within_limits(gl, pass, draw, viewport) || !find_offset(gl, draw, &offset)) {
        return false;
    }
    if (places_itself(gl, draw)) {
        offset =
            (kt_gl_offset){offset.slope, offset.slope_limit, .units = offset.constant * 0x1p23f};
    }
    const GLuint vertex_array = upload(gl, draw);
    if (!vertex_array) {
        return false;
    }
    kt_gl_placement placement = kt_gl_place(draw, pass->convention, area, viewport);
    placement.depth_bias = offset.constant;
    if (does_nothing(gl, draw, &placement)) {
        return true;
    }
    if (kt_gl_own_program(draw->shader, &gl->desc.shaders)) {
        kt_gl_fold_placement(&placement);
    }
    if (!kt_gl_use_shader(gl, draw, &placement, kt_gl_is_depth_only(pass, draw))) {
        return false;
    }
    kt_gl_set_state(gl, draw, pass->convention, offset);
    set_rectangles(gl, viewport, scissor,
                   pass->width || memcmp(&scissor, &target, sizeof target) != 0);
    const bool issued = issue(gl, pass, draw, vertex_array);
    gl->bound.known = true;
    return issued;
}
#endif
