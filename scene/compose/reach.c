// A light adds nothing beyond its radius, so a draw that it cannot reach need not loop over it.
#include "../custom/custom.h"
#include "compose.h"

enum {
    FEW_LIGHTS = 4,        // are not worth choosing among
    MOST_COPIES = 1 << 16, // past these, draws keep the whole list
};

// Widened by more than the error of an interpolated position (docs/raster-rules.md, Accuracy).
static kt_box shaded_space(const kt_stage *stage, const kt_draw *draw) {
    const kt_surface *custom = kt_custom_surface_of(stage, draw);
    const kt_surface_uniforms *uniforms = custom ? &custom->uniforms : draw->uniforms;
    const kt_box box =
        kt_box_transform(custom ? custom->bounds : kt_mesh_bounds(draw->mesh), uniforms->world);
    const float slack =
        kt_vec3_length(kt_vec3_sub(box.max, box.min)) / 8 + kt_vec3_length(box.max) / 65536;
    const kt_vec3 around = {slack, slack, slack};
    return (kt_box){kt_vec3_sub(box.min, around), kt_vec3_add(box.max, around)};
}

static float gap(float at, float low, float high) {
    return at < low ? low - at : at > high ? at - high : 0;
}

static bool reaches(const kt_light *light, const kt_box *box) {
    const float x = gap(light->position.x, box->min.x, box->max.x);
    const float y = gap(light->position.y, box->min.y, box->max.y);
    const float z = gap(light->position.z, box->min.z, box->max.z);
    return light->kind == KT_DIRECTIONAL_LIGHT ||
           x * x + y * y + z * z <= light->radius * light->radius;
}

// A narrowed draw is left without `records`, since the copies may yet move.
static bool narrow(kt_stage *stage, kt_draw *draw, kt_error *error) {
    kt_array *copies = &stage->reaching_lights;
    const kt_light *lights = draw->records;
    const kt_box box = shaded_space(stage, draw);
    const uint32_t first = copies->count;
    for (uint32_t i = 0; i < draw->record_count; i++) {
        if (reaches(&lights[i], &box)) {
            kt_light *copy = KT_PUSH(copies, kt_light, error);
            if (!copy) {
                return false;
            }
            *copy = lights[i];
        }
    }
    if (copies->count - first == draw->record_count) {
        copies->count = first;
    } else {
        draw->records = NULL;
        draw->record_count = copies->count - first;
    }
    return true;
}

bool kt_compose_narrow_lights(kt_stage *stage, kt_error *error) {
    kt_draw *draws = stage->draws.items;
    kt_array *copies = &stage->reaching_lights;
    copies->count = 0;
    for (uint32_t i = 0; i < stage->draws.count && copies->count < MOST_COPIES; i++) {
        if (draws[i].record_count > FEW_LIGHTS && !narrow(stage, &draws[i], error)) {
            return false;
        }
    }
    const kt_light *next = copies->items;
    for (uint32_t i = 0; i < stage->draws.count; i++) {
        if (draws[i].record_count && !draws[i].records) {
            draws[i].records = next;
            next += draws[i].record_count;
        }
    }
    return true;
}
