// The draw calls: section 2.9.3 of ES 3.0. Each becomes one kt_draw of the pending frame.
#include "draws.h"
#include "buffers.h"
#include "framebuffers.h"
#include "programs.h"
#include "textures.h"

// About what a vertex takes while its pass is drawn.
enum { VERTEX_BYTES = 48 };

static const gl_choices modes =
    CHOICES([KT_TRIANGLES] = GL_TRIANGLES, [KT_LINES] = GL_LINES, [KT_POINTS] = GL_POINTS,
            [KT_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP, [KT_TRIANGLE_FAN] = GL_TRIANGLE_FAN,
            [KT_LINE_STRIP] = GL_LINE_STRIP, [KT_LINE_LOOP] = GL_LINE_LOOP);

// What each of a program's slots reads.
typedef struct readings {
    gl_reading slots[KT_MAX_SLOTS];
    uint32_t count;
} readings;

// The compiler numbers the slots from 0, in the order of the samplers.
static bool prepare_readings(gl_context *gl, const gl_executable *executable,
                             const target_set *targets, readings *all) {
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
                                extras->anisotropy || memcmp(extras->swizzle, "\0\0\0", 4) != 0;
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

static bool record(gl_context *gl, gl_executable *executable, target_set *targets,
                   const gl_draw_call *call, const readings *all) {
    kt_draw draw = {.shader = kt_glsl_shader(executable->glsl),
                    .uniforms = kt_drv_record_uniforms(executable),
                    .streams = kt_drv_record_vertices(gl, executable, call)};
    kt_draw_extras extras = {0};
    if (!draw.uniforms || !draw.streams || !record_readings(all, &draw)) {
        return false;
    }
    bool has_extras = kt_drv_translate_state(gl, targets, &draw, &extras);
    if (extras.only_vertices && !is_capturing(gl)) {
        return true;
    }
    if (gl->queries[OCCLUSION_QUERY]) {
        gl_tally *tally = gl->queries[OCCLUSION_QUERY]->tally;
        extras.counts = &tally->counts;
        if (!kt_drv_use(tally, true)) {
            return false;
        }
    }
    const char *group = gl->debug.groups[gl->debug.depth - 1].text;
    draw.name = group ? kt_drv_keep(group, strlen(group) + 1) : NULL;
    has_extras |= extras.counts || is_capturing(gl);
    kt_drv_weigh((uint64_t)call->streams.count * call->streams.instance_count / 2 * VERTEX_BYTES);
    return (!is_capturing(gl) || kt_drv_record_capture(gl, draw.streams, &extras)) &&
           (!has_extras || (draw.extras = kt_drv_keep(&extras, sizeof extras))) &&
           (has_any_target(targets) || stand_in_for_targets(gl, targets)) &&
           kt_drv_pass_for(gl, targets) && kt_drv_add_draw(&draw);
}

static void draw(gl_context *gl, GLenum mode, GLsizei count, GLsizei instances, gl_draw_call call) {
    target_set targets;
    // Gathering a texture's levels moves them, and one of them may be a target.
    if (!AMONG(modes, mode) || !NOT_NEGATIVE(count) || !NOT_NEGATIVE(instances) ||
        (gl->program && !ALLOCATED(kt_drv_gather_textures(gl, gl->program->executable))) ||
        !kt_drv_draw_targets(gl, gl->draw_framebuffer, &targets)) {
        return;
    }
    if (!gl->program) {
        kt_drv_warn(gl, "no program is in use, so nothing is drawn");
        return;
    }
    call.streams.topology = index_in(&modes, mode);
    call.streams.count = (uint32_t)count;
    call.streams.instance_count = (uint32_t)instances;
    gl_executable *executable = gl->program->executable;
    const char *conflict = kt_drv_sampler_conflict(executable);
    kt_drv_limit_frame();
    if (!ALLOWED(!conflict, "%s", conflict) || !kt_drv_prepare_vertices(gl, executable, &call) ||
        !kt_drv_prepare_uniforms(gl, executable) ||
        (is_capturing(gl) && !kt_drv_prepare_capture(gl, mode, &call.streams)) ||
        call.streams.count == 0 || instances == 0) {
        return;
    }
    if (kt_drv_is_heard(gl)) {
        kt_drv_review_draw(gl, &targets, &call);
    }
    readings all;
    all.count = 0;
    (void)ALLOCATED(prepare_readings(gl, executable, &targets, &all) &&
                    record(gl, executable, &targets, &call, &all));
    while (all.count > 0) {
        kt_drv_release(all.slots[--all.count].store);
    }
}

void kt_glDrawArraysInstanced(gl_context *gl, GLenum mode, GLint first, GLsizei count,
                              GLsizei instances) {
    if (NOT_NEGATIVE(first)) {
        draw(gl, mode, count, instances, (gl_draw_call){.streams.base_vertex = first});
    }
}

void kt_glDrawElementsInstanced(gl_context *gl, GLenum mode, GLsizei count, GLenum type,
                                const void *indices, GLsizei instances) {
    static const gl_choices types = CHOICES(GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT);
    if (AMONG(types, type)) {
        const kt_streams streams = {.index_bytes = 1U << index_in(&types, type),
                                    .restarts = gl->state.primitive_restart};
        draw(gl, mode, count, instances, (gl_draw_call){streams, indices});
    }
}

void kt_glDrawArrays(gl_context *gl, GLenum mode, GLint first, GLsizei count) {
    kt_glDrawArraysInstanced(gl, mode, first, count, 1);
}

void kt_glDrawElements(gl_context *gl, GLenum mode, GLsizei count, GLenum type,
                       const void *indices) {
    kt_glDrawElementsInstanced(gl, mode, count, type, indices, 1);
}

void kt_glDrawRangeElements(gl_context *gl, GLenum mode, GLuint start, GLuint end, GLsizei count,
                            GLenum type, const void *indices) {
    if (VALUE(start <= end, "the range ends before it starts")) {
        kt_glDrawElements(gl, mode, count, type, indices);
    }
}
