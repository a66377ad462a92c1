// Vertex stages that run at once, while their draw is recorded: a vertex shader that feeds a
// geometry shader, and a capture whose size only its run can tell.
#include "buffers.h"
#include "draws.h"
#include "programs.h"

static void shade_now(kt_draw draw, kt_draw_extras extras) {
    extras.only_vertices = true;
    draw.extras = &extras;
    const kt_pass pass = kt_glsl_vertex_pass(&draw);
    kt_drv_draw_now(&pass);
}

bool kt_drv_feed_geometry(const gl_executable *executable, kt_draw *draw) {
    const kt_glsl_halves halves = kt_glsl_join_halves(executable->glsl, draw->streams);
    const size_t size = (size_t)halves.record_bytes;
    void *records = halves.record_bytes <= MAX_BUFFER_BYTES ? kt_drv_take(size) : NULL;
    const kt_streams *streams = kt_drv_keep(&halves.streams, sizeof *streams);
    if (!records || !streams) {
        return false;
    }
    kt_draw first = *draw;
    first.shader = kt_glsl_shader(executable->first_half);
    shade_now(first,
              (kt_draw_extras){.feedback = {{memset(records, 0, size), size, 0, halves.numbers}}});
    draw->streams = streams;
    draw->records = records;
    draw->record_count = streams->instance_count;
    return true;
}

void kt_drv_capture_now(gl_context *gl, const kt_draw *draw, kt_draw_extras extras) {
    kt_counts counts = {0};
    extras.counts = &counts;
    kt_drv_aim_capture(gl, &extras);
    shade_now(*draw, extras);
    kt_drv_count_capture(gl, counts.captured_primitives);
}
