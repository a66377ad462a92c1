// The two draws of a program with a geometry shader. The first shades its vertices into records, of
// which the second takes one for each instance.
#include "glsl.h"

bool kt_glsl_is_half(const kt_draw *draw, kt_glsl_half half) {
    const kt_glsl_program *program = kt_glsl_program_of(draw->shader);
    return program && kt_glsl_desc_of(program)->half == half && draw->streams && draw->extras;
}

kt_glsl_halves kt_glsl_join_halves(const kt_glsl_program *second, const kt_streams *vertices) {
    const kt_glsl_geometry *shape = &kt_glsl_describe(second)->geometry;
    const uint64_t count =
        (uint64_t)vertices->count * (vertices->instance_count ? vertices->instance_count : 1);
    const uint32_t corners = shape->output_corners;
    const uint32_t most = shape->max_vertices < corners ? 0 : shape->max_vertices - corners + 1;
    return (kt_glsl_halves){{.topology = kt_topology_of_corners(corners),
                             .count = most * corners,
                             .instance_count = (uint32_t)(count / shape->input_corners)},
                            count * shape->input_numbers * sizeof(float),
                            .numbers = shape->input_numbers};
}

kt_pass kt_glsl_vertex_pass(const kt_draw *draw) {
    return (kt_pass){.name = "vertices",
                     .depth_only = true,
                     .convention = KT_OPENGL,
                     .draws = draw,
                     .draw_count = 1,
                     .width = 1,
                     .height = 1};
}
