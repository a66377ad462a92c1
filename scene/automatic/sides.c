// Finds which way a model's one-sided faces look, so that culling does not empty the picture.
#include "automatic.h"

#include "../stage/stage.h"

#include <math.h>

// The net area of a closed surface is zero. From this share of the whole area on, it is open.
static const double least_openness = 0.1;
// The cosine at which a surface is seen too obliquely.
static const float least_facing = 0.3f;

// Over the one-sided faces, in a space where the model's size is 1.
typedef struct surface {
    double net[3], volume;
    double area; // with the two-sided faces
} surface;

static void add_part(surface *sums, const kt_model_part *part, bool two_sided, kt_box core) {
    const kt_vec3 centre = kt_vec3_scale(kt_vec3_add(core.min, core.max), 0.5f);
    const float scale = 1 / kt_box_size(core);
    const float sign = two_sided ? 0 : kt_mat4_mirrors(part->transform) ? -1 : 1;
    const kt_mesh_desc *mesh = kt_mesh_describe(part->mesh);
    for (uint32_t first = 0; first < kt_triangle_corners(mesh); first += 3) {
        kt_vec3 corners[3];
        bool inside = true;
        for (uint32_t k = 0; k < 3; k++) {
            const kt_vec3 point =
                kt_mat4_point(part->transform, kt_vertex_position(mesh, mesh->indices[first + k]));
            inside = inside && kt_box_holds(core, point);
            corners[k] = kt_vec3_scale(kt_vec3_sub(point, centre), scale);
        }
        if (inside) {
            const kt_vec3 normal = kt_vec3_cross(kt_vec3_sub(corners[1], corners[0]),
                                                 kt_vec3_sub(corners[2], corners[0]));
            sums->net[0] += (double)(sign * normal.x);
            sums->net[1] += (double)(sign * normal.y);
            sums->net[2] += (double)(sign * normal.z);
            sums->volume += (double)(sign * kt_vec3_dot(normal, corners[0]));
            sums->area += (double)kt_vec3_length(normal);
        }
    }
}

kt_vec3 kt_towards(float azimuth, float elevation) {
    return (kt_vec3){kt_sin_degrees(azimuth) * kt_cos_degrees(elevation), kt_sin_degrees(elevation),
                     kt_cos_degrees(azimuth) * kt_cos_degrees(elevation)};
}

static float facing(kt_vec3 front, float azimuth) {
    return kt_vec3_dot(kt_towards(azimuth, KT_USUAL_ELEVATION), front);
}

// The usual three-quarter view if it shows the front, else the best of the other three.
static float azimuth_for(kt_vec3 front) {
    const float usual = 30;
    float best = usual;
    for (int turns = 1; turns < 4 && facing(front, usual) < least_facing; turns++) {
        const float azimuth = usual + 90 * (float)turns;
        if (facing(front, azimuth) >= least_facing &&
            facing(front, azimuth) > facing(front, best)) {
            best = azimuth;
        }
    }
    return best;
}

// glTF says which faces are culled, and a viewer must obey.
static bool has_turned_faces(const kt_model *model) {
    bool turned = false;
    for (uint32_t i = 0; !turned && i < model->part_count; i++) {
        const kt_model_part *part = &model->parts[i];
        const kt_model_material *material = &model->materials[part->material];
        turned = !material->two_sided && kt_shading_of(material) == KT_LAMBERT &&
                 kt_is_wound_both_ways(kt_mesh_describe(part->mesh));
    }
    return turned;
}

kt_approach kt_approach_of(const kt_model *model, kt_box core, const kt_arrangement *wish) {
    surface sums = {0};
    for (uint32_t i = 0; i < model->part_count; i++) {
        const kt_model_part *part = &model->parts[i];
        add_part(&sums, part, model->materials[part->material].two_sided, core);
    }
    const kt_vec3 net = {(float)sums.net[0], (float)sums.net[1], (float)sums.net[2]};
    const bool is_open = (double)kt_vec3_length(net) > least_openness * sums.area;
    const kt_vec3 front = is_open ? kt_vec3_normalize(net) : (kt_vec3){0};
    const float azimuth = (wish->has_view ? wish->azimuth : azimuth_for(front)) + wish->turn;
    const float elevation = wish->has_view ? wish->elevation : KT_USUAL_ELEVATION;
    const bool is_inside_out = sums.volume < -sums.area / 1000;
    const bool faces_away =
        is_open ? kt_vec3_dot(kt_towards(azimuth, elevation), front) < least_facing : is_inside_out;
    return (kt_approach){azimuth, elevation, faces_away || has_turned_faces(model)};
}
