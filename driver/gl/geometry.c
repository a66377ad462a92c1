// Vertex stages that run at once, while their draw is recorded: a vertex shader that feeds a
// geometry shader, and a capture whose size only its run can tell.
#include "buffers.h"
#include "draws.h"
#include "programs.h"

static void shade_now(kt_draw draw, kt_draw_extras extras) {
    extras.only_vertices = true;
    draw.extras = &extras;
    kt_drv_draw_now(&(kt_pass){.name = "vertices",
                               .depth_only = true,
                               .convention = KT_OPENGL,
                               .draws = &draw,
                               .draw_count = 1,
                               .width = 1,
                               .height = 1});
}

bool kt_drv_feed_geometry(const gl_executable *executable, kt_draw *draw) {
    const kt_glsl_geometry *shape = &executable->interface->geometry;
    const uint64_t vertices = (uint64_t)draw->streams->count * draw->streams->instance_count;
    const uint64_t size = vertices * shape->input_numbers * sizeof(float);
    void *records = size <= MAX_BUFFER_BYTES ? kt_drv_take((size_t)size) : NULL;
    kt_streams *streams = kt_drv_take(sizeof *streams);
    if (!records || !streams) {
        return false;
    }
    kt_draw first = *draw;
    first.shader = kt_glsl_shader(executable->first_half);
    shade_now(first, (kt_draw_extras){.feedback = {{memset(records, 0, (size_t)size), (size_t)size,
                                                    0, shape->input_numbers}}});
    const uint32_t corners = shape->output_corners;
    const uint32_t most = shape->max_vertices < corners ? 0 : shape->max_vertices - corners + 1;
    *streams = (kt_streams){.topology = topology_of_corners(corners),
                            .count = most * corners,
                            .instance_count = (uint32_t)(vertices / shape->input_corners)};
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
