// The draw calls: section 2.9.3 of ES 3.0. Each becomes one kt_draw of the pending frame.
#include "draws.h"
#include "../host/host.h"
#include "buffers.h"
#include "framebuffers.h"
#include "programs.h"
#include "textures.h"

#include <stdio.h>
#include <stdlib.h>

// About what a vertex takes while its pass is drawn.
enum { VERTEX_BYTES = 24 };

// What each of a program's slots reads.
typedef struct readings {
    gl_reading slots[KT_MAX_SLOTS];
    uint32_t count;
} readings;

// The compiler numbers the slots from 0, in the order of the samplers.
static bool prepare_readings(gl_context *gl, const gl_executable *executable,
                             const target_set *targets, bool runs_now, readings *all) {
    const kt_glsl_interface *interface = executable->interface;
    for (uint32_t index = 0; index < interface->sampler_count; index++) {
        const kt_glsl_sampler *sampler = &interface->samplers[index];
        if (sampler->slot < 0) {
            continue;
        }
        if (!kt_drv_prepare_reading(gl, sampler, executable->units[index], targets,
                                    &all->slots[sampler->slot])) {
            return false;
        }
        if (runs_now) {
            kt_drv_await(all->slots[sampler->slot].store);
        }
        all->count++;
    }
    return true;
}

static bool record_readings(const readings *all, kt_draw *draw) {
    kt_sampler *more = NULL;
    if (all->count > KT_MAX_SAMPLERS) {
        draw->more_sampler_count = all->count - KT_MAX_SAMPLERS;
        if (!(draw->more_samplers = more = kt_drv_take(draw->more_sampler_count * sizeof *more))) {
            return false;
        }
    }
    for (uint32_t slot = 0; slot < all->count; slot++) {
        const gl_reading *reading = &all->slots[slot];
        const kt_sampler_extras *extras = &reading->extras;
        kt_sampler *sampler =
            slot < KT_MAX_SAMPLERS ? &draw->samplers[slot] : &more[slot - KT_MAX_SAMPLERS];
        *sampler = reading->sampler;
        sampler->texture = reading->store->texels;
        const bool has_extras = extras->limits_lod || extras->first_level || extras->level_count ||
                                extras->anisotropy || extras->lod_bias != 0 ||
                                extras->bordered_axes || memcmp(extras->swizzle, "\0\0\0", 4) != 0;
        if (!kt_drv_use(reading->store, false) ||
            (has_extras && !(sampler->extras = kt_drv_keep(extras, sizeof *extras)))) {
            return false;
        }
    }
    return true;
}

// A draw that only captures needs a pass all the same.
static bool stand_in_for_targets(gl_context *gl, target_set *targets) {
    if (!gl->spare_depth) {
        gl->spare_depth =
            kt_drv_create_texels((kt_texture_desc){1, 1, .format = KT_DEPTH32F}, false);
    }
    *targets = (target_set){.at[KT_DEPTH_TARGET].store = gl->spare_depth, .width = 1, .height = 1};
    return gl->spare_depth;
}

static bool add_draw(gl_context *gl, target_set *targets, kt_draw *draw,
                     const kt_draw_extras *extras) {
    kt_drv_weigh((uint64_t)draw->streams->count * draw->streams->instance_count / 2 * VERTEX_BYTES);
    return (!extras || (draw->extras = kt_drv_keep(extras, sizeof *extras))) &&
           (has_any_target(targets) || stand_in_for_targets(gl, targets)) &&
           kt_drv_pass_for(gl, targets) && kt_drv_add_draw(draw);
}

// A geometry shader's `vertices` have been shaded already. A capture gets them all the same, as a
// draw before, so that they can be checked, edited and replayed.
static bool add_halves(gl_context *gl, const gl_executable *executable, target_set *targets,
                       kt_draw *draw, const kt_draw_extras *extras, const kt_streams *vertices) {
    if (executable->first_half && kt_drv_captures_frame()) {
        kt_draw first = *draw;
        first.shader = kt_glsl_shader(executable->first_half);
        first.streams = vertices;
        first.records = NULL;
        first.record_count = 0;
        if (!add_draw(gl, targets, &first, &(kt_draw_extras){.only_vertices = true})) {
            return false;
        }
    }
    return add_draw(gl, targets, draw, extras);
}

// A geometry shader runs for each layer, and leaves out the primitives of the others.
static bool add_layers(gl_context *gl, gl_executable *executable, GLint layers, kt_draw *draw,
                       const kt_draw_extras *extras, const kt_streams *vertices) {
    bool is_added = true;
    for (GLint layer = 0; is_added && layer < layers; layer++) {
        target_set targets;
        kt_drv_set_own(executable, OWN_LAYER, &layer);
        is_added = kt_drv_layer_targets(gl, gl->draw_framebuffer, layer, &targets) &&
                   (draw->uniforms = kt_drv_record_uniforms(executable)) &&
                   add_halves(gl, executable, &targets, draw, extras, vertices);
    }
    kt_drv_set_own(executable, OWN_LAYER, &(GLint){-1});
    return is_added;
}

// By the debug group and the label of its vertices or its program, or else by the call.
static const char *name_draw(const gl_context *gl) {
    const char *group = gl->debug.groups[gl->debug.depth - 1].text;
    const char *label = gl->vertex_array->object.label ? gl->vertex_array->object.label
                                                       : gl->program->code.object.label;
    if (!group && !label) {
        return gl->call;
    }
    char name[2 * MAX_LABEL_BYTES];
    (void)snprintf(name, sizeof name, "%.*s%s%s", MAX_LABEL_BYTES - 1, group ? group : "",
                   group && label ? "/" : "", label ? label : "");
    return kt_drv_keep(name, strlen(name) + 1);
}

static bool record(gl_context *gl, gl_executable *executable, target_set *targets,
                   const gl_draw_call *call, const readings *all) {
    kt_draw draw = {.shader = kt_glsl_shader(executable->glsl),
                    .uniforms = kt_drv_record_uniforms(executable),
                    .streams = kt_drv_record_vertices(gl, executable, call)};
    const kt_streams *vertices = draw.streams;
    kt_draw_extras extras = {.has_gaps = executable->first_half};
    if (!draw.uniforms || !draw.streams || !record_readings(all, &draw) ||
        (executable->first_half && !kt_drv_feed_geometry(executable, &draw))) {
        return false;
    }
    if (draw.streams->count == 0 || draw.streams->instance_count == 0) {
        return true;
    }
    bool has_extras = kt_drv_translate_state(gl, targets, &draw, &extras);
    if (call->captures_now) {
        kt_drv_capture_now(gl, &draw, extras);
    }
    const bool captures = is_capturing(gl) && !call->captures_now;
    if (extras.only_vertices && !captures && !gl->queries[PRIMITIVES_QUERY]) {
        return true;
    }
    extras.counts = gl->tally ? &gl->tally->counts : NULL;
    draw.name = name_draw(gl);
    extras.warnings = kt_drv_take_notes(kt_drv_keep);
    has_extras |= extras.counts || captures || extras.has_gaps || extras.warnings;
    const GLint layers = executable->interface->geometry.chooses_layer
                             ? kt_drv_layer_count(gl->draw_framebuffer)
                             : 0;
    return (!gl->tally || kt_drv_use(gl->tally, true)) &&
           (!captures || kt_drv_record_capture(gl, draw.streams, &extras)) &&
           (layers ? add_layers(gl, executable, layers, &draw, &extras, vertices)
                   : add_halves(gl, executable, targets, &draw, has_extras ? &extras : NULL,
                                vertices));
}

static bool check_program(gl_context *gl, const gl_mode *mode) {
    if (gl->options.api == OLD_API) {
        kt_drv_check_shaders_suffice(gl, mode);
    }
    if (!gl->program) {
        kt_drv_warn(gl, "no program is in use, so nothing is drawn");
        return false;
    }
    const gl_executable *executable = gl->program->executable;
    const char *conflict = kt_drv_sampler_conflict(executable);
    return ALLOWED(!conflict, "%s", conflict) &&
           ALLOWED(!executable->first_half ||
                       (mode->api != OLD_API &&
                        mode->corners == executable->interface->geometry.input_corners),
                   "the geometry shader takes other primitives");
}

static void prepare_and_record(gl_context *gl, target_set *targets, gl_draw_call *call) {
    gl_executable *executable = gl->program->executable;
    kt_drv_limit_frame();
    if (!kt_drv_prepare_vertices(gl, executable, call) ||
        !kt_drv_list_primitives(gl, executable, call) ||
        !kt_drv_prepare_uniforms(gl, executable, targets, call->streams.count) ||
        (is_capturing(gl) && !kt_drv_prepare_capture(gl, call)) || call->streams.count == 0 ||
        call->streams.instance_count == 0 || gl->skips_drawing) {
        return;
    }
    if (kt_drv_is_heard(gl)) {
        kt_drv_review_draw(gl, targets, call);
    }
    readings all;
    all.count = 0;
    (void)ALLOCATED(prepare_readings(gl, executable, targets,
                                     executable->first_half || call->captures_now, &all) &&
                    record(gl, executable, targets, call, &all));
    while (all.count > 0) {
        kt_drv_release(all.slots[--all.count].store);
    }
}

static void draw(gl_context *gl, GLenum mode, GLsizei count, GLsizei instances, gl_draw_call call) {
    target_set targets;
    (void)kt_drv_file_notes();
    call.streams.count = (uint32_t)count;
    call.streams.instance_count = (uint32_t)instances;
    // Gathering a texture's levels moves them, and one of them may be a target.
    if ((call.mode = kt_drv_mode(gl, mode)) && NOT_NEGATIVE(count) && NOT_NEGATIVE(instances) &&
        kt_drv_check_vertex_array(gl) &&
        (!gl->program || ALLOCATED(kt_drv_gather_textures(gl, gl->program->executable))) &&
        kt_drv_draw_targets(gl, gl->draw_framebuffer, &targets) && check_program(gl, call.mode)) {
        prepare_and_record(gl, &targets, &call);
        free(call.listed);
    }
}

void kt_glDrawArraysInstanced(gl_context *gl, GLenum mode, GLint first, GLsizei count,
                              GLsizei instances) {
    if (NOT_NEGATIVE(first)) {
        draw(gl, mode, count, instances, (gl_draw_call){.streams.base_vertex = first});
    }
}

void kt_glDrawElementsInstancedBaseVertex(gl_context *gl, GLenum mode, GLsizei count, GLenum type,
                                          const void *indices, GLsizei instances, GLint base) {
    static const gl_choices types = CHOICES(GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT);
    if (AMONG(types, type)) {
        const kt_streams streams = {.index_bytes = 1U << index_in(&types, type),
                                    .base_vertex = base};
        draw(gl, mode, count, instances, (gl_draw_call){streams, .indices = indices});
    }
}

void kt_glDrawArrays(gl_context *gl, GLenum mode, GLint first, GLsizei count) {
    kt_glDrawArraysInstanced(gl, mode, first, count, 1);
}

void kt_glDrawElementsInstanced(gl_context *gl, GLenum mode, GLsizei count, GLenum type,
                                const void *indices, GLsizei instances) {
    kt_glDrawElementsInstancedBaseVertex(gl, mode, count, type, indices, instances, 0);
}

void kt_glDrawElementsBaseVertex(gl_context *gl, GLenum mode, GLsizei count, GLenum type,
                                 const void *indices, GLint base) {
    kt_glDrawElementsInstancedBaseVertex(gl, mode, count, type, indices, 1, base);
}

void kt_glDrawElements(gl_context *gl, GLenum mode, GLsizei count, GLenum type,
                       const void *indices) {
    kt_glDrawElementsBaseVertex(gl, mode, count, type, indices, 0);
}

void kt_glDrawRangeElementsBaseVertex(gl_context *gl, GLenum mode, GLuint start, GLuint end,
                                      GLsizei count, GLenum type, const void *indices, GLint base) {
    if (VALUE(start <= end, "the range ends before it starts")) {
        kt_glDrawElementsBaseVertex(gl, mode, count, type, indices, base);
    }
}

void kt_glDrawRangeElements(gl_context *gl, GLenum mode, GLuint start, GLuint end, GLsizei count,
                            GLenum type, const void *indices) {
    kt_glDrawRangeElementsBaseVertex(gl, mode, start, end, count, type, indices, 0);
}

static bool check_many(gl_context *gl, GLenum mode, const GLsizei *counts, const void *starts,
                       GLsizei draws) {
    bool is_valid =
        kt_drv_mode(gl, mode) && NOT_NEGATIVE(draws) && draws > 0 && GIVEN(counts) && GIVEN(starts);
    for (GLsizei index = 0; is_valid && index < draws; index++) {
        is_valid = NOT_NEGATIVE(counts[index]);
    }
    return is_valid;
}

void kt_glMultiDrawArrays(gl_context *gl, GLenum mode, const GLint *firsts, const GLsizei *counts,
                          GLsizei draws) {
    draws = check_many(gl, mode, counts, firsts, draws) ? draws : 0;
    for (GLsizei index = 0; index < draws; index++) {
        kt_glDrawArrays(gl, mode, firsts[index], counts[index]);
    }
}

void kt_glMultiDrawElementsBaseVertex(gl_context *gl, GLenum mode, const GLsizei *counts,
                                      GLenum type, const void *const *indices, GLsizei draws,
                                      const GLint *bases) {
    draws = check_many(gl, mode, counts, indices, draws) ? draws : 0;
    for (GLsizei index = 0; index < draws; index++) {
        kt_glDrawElementsBaseVertex(gl, mode, counts[index], type, indices[index],
                                    bases ? bases[index] : 0);
    }
}

void kt_glMultiDrawElements(gl_context *gl, GLenum mode, const GLsizei *counts, GLenum type,
                            const void *const *indices, GLsizei draws) {
    kt_glMultiDrawElementsBaseVertex(gl, mode, counts, type, indices, draws, NULL);
}
