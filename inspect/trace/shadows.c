// Says why a point is in shadow or not: what the map holds, in world units, and what a ray finds.
#include "ray.h"

#include <math.h>
#include <string.h>

// One light at one fragment.
typedef struct lookup {
    const kt_subject *subject;
    const kt_light *light;
    const kt_step *steps; // from its "light.index" to its "shadow.visibility"
    uint32_t step_count;
    kt_shadow_ray ray;
    float texel; // its width at the point

    // The texels of the depth map that the filter may have read, and the one that stands for them.
    int32_t depth_pass;
    int32_t x, y;
    float nearest, farthest; // reversed depths
    kt_history *history;
    const kt_fragment *occluder;
} lookup;

static const kt_step *step_of(const lookup *self, const char *name) {
    return kt_step_named(self->steps, self->step_count, name);
}

static bool is_directional(const lookup *self) {
    return self->light->kind == KT_DIRECTIONAL_LIGHT;
}

static bool is_blurred(const lookup *self) {
    return self->light->shadow.kind >= KT_SHADOW_ESM;
}

static kt_vec3 row_of(const kt_mat4 *matrix, int row) {
    return (kt_vec3){matrix->m[0][row], matrix->m[1][row], matrix->m[2][row]};
}

// Only z and w are right for a cube.
static kt_vec4 in_map(const lookup *self, kt_vec3 p) {
    if (self->light->shadow.cube) {
        const kt_vec3 v = kt_vec3_sub(p, self->light->position);
        p = (kt_vec3){0, 0, -fmaxf(fmaxf(fabsf(v.x), fabsf(v.y)), fabsf(v.z))};
    }
    return kt_mat4_apply(self->light->shadow.matrix, (kt_vec4){p.x, p.y, p.z, 1});
}

// The b of a perspective's depth, a + b/w.
static float depth_scale(const kt_mat4 *matrix) {
    const kt_vec3 z = row_of(matrix, 2), w = row_of(matrix, 3);
    return fabsf(matrix->m[3][2] - kt_vec3_dot(z, w) / kt_vec3_dot(w, w) * matrix->m[3][3]);
}

// The length along the ray of a small change of depth at the point.
static float length_of_depth(const lookup *self, float depth) {
    const kt_mat4 *matrix = &self->light->shadow.matrix;
    return is_directional(self)
               ? depth / kt_vec3_length(row_of(matrix, 2))
               : depth * in_map(self, self->ray.from).w * self->ray.length / depth_scale(matrix);
}

// --- The map -------------------------------------------------------------------------------------

// Back through the blurs, to the pass that drew the casters.
static int32_t depth_pass_of(const lookup *self, int32_t pass) {
    const kt_pass *passes = self->subject->frame->passes;
    while (pass != KT_NO_PASS && !passes[pass].depth_only) {
        const kt_texture *read =
            passes[pass].draw_count ? passes[pass].draws[0].samplers[0].texture : NULL;
        pass = read ? kt_tracer_writer(self->subject->tracer, read, (uint32_t)pass) : KT_NO_PASS;
    }
    return pass;
}

// Picks the texel that is nearest the light among those that the filter reads.
static bool scan_texels(lookup *self, const kt_traced_texel *first) {
    const kt_texture *texture =
        kt_tracer_target(self->subject->tracer, (uint32_t)self->depth_pass, true, NULL);
    if (!texture) {
        return false;
    }
    const kt_level map = kt_texture_level(texture, 0);
    const kt_shadow *shadow = &self->light->shadow;
    const int32_t size = shadow->size, left = first->x - (first->x - shadow->x) % size;
    const int32_t read_before = is_blurred(self) ? 2 : 0;
    const int32_t read_after = read_before + (shadow->kind != KT_SHADOW_HARD);
    float best = -1;
    self->nearest = 0;
    self->farthest = 1;
    // A rim of one more texel shows whether an edge is close.
    for (int32_t dy = -read_before - 1; dy <= read_after + 1; dy++) {
        for (int32_t dx = -read_before - 1; dx <= read_after + 1; dx++) {
            const int32_t x = first->x + dx, y = first->y + dy;
            if (x < left || x >= left + size || y < shadow->y || y >= shadow->y + size ||
                (uint32_t)x >= map.width || (uint32_t)y >= map.height) {
                continue;
            }
            const float depth = ((const float *)((const char *)map.pixels + y * map.stride))[x];
            self->nearest = fmaxf(self->nearest, depth);
            self->farthest = fminf(self->farthest, depth);
            if (dx >= -read_before && dx <= read_after && dy >= -read_before && dy <= read_after &&
                depth > best) {
                best = depth;
                self->x = x;
                self->y = y;
            }
        }
    }
    return best >= 0;
}

// False when out of memory.
static bool find_occluder(lookup *self) {
    const kt_step *read = step_of(self, "fetch");
    const bool has_map =
        read && read->fetch && read->fetch->texel_count && self->light->shadow.size > 0;
    self->depth_pass = has_map ? depth_pass_of(self, read->fetch->writer) : KT_NO_PASS;
    if (self->depth_pass == KT_NO_PASS || !scan_texels(self, &read->fetch->texels[0])) {
        self->depth_pass = KT_NO_PASS;
        return true;
    }
    self->history =
        kt_trace_pixel(self->subject->tracer, (uint32_t)self->depth_pass, self->x, self->y, NULL);
    for (uint32_t index = 0; self->history && index < self->history->fragment_count; index++) {
        const kt_fragment *fragment = &self->history->fragments[index];
        self->occluder = fragment->visible ? fragment : self->occluder;
    }
    return self->history != NULL;
}

static kt_vec4 blend_vertices(const kt_fragment *fragment, bool clip) {
    const float shares[3] = {fragment->barycentrics.x, fragment->barycentrics.y,
                             fragment->barycentrics.z};
    kt_vec4 sum = {0};
    for (uint32_t index = 0; index < fragment->vertex_count && index < 3; index++) {
        const kt_traced_vertex *vertex = &fragment->vertices[index];
        const kt_vec4 p = clip ? vertex->clip : vertex->attributes[KT_POSITION];
        const float share = shares[index];
        sum = (kt_vec4){sum.x + share * p.x, sum.y + share * p.y, sum.z + share * p.z,
                        sum.w + share * p.w};
    }
    return sum;
}

// How much nearer the light the occluder is than the point, before any bias.
static float gap_of(const lookup *self) {
    const kt_vec4 own = in_map(self, self->ray.from), other = blend_vertices(self->occluder, true);
    return is_directional(self) ? length_of_depth(self, own.z - (1 - other.z))
                                : (own.w - other.w) / own.w * self->ray.length;
}

// In perspective, the receivers' matrix also holds a bias: it stretches the casters' depths.
static float bias_of(const lookup *self) {
    const kt_shadow *shadow = &self->light->shadow;
    if (is_directional(self)) {
        return length_of_depth(self, shadow->bias);
    }
    const float constant = is_blurred(self) ? shadow->bias / shadow->per_distance
                                            : length_of_depth(self, shadow->bias);
    const kt_pass *pass =
        self->depth_pass == KT_NO_PASS ? NULL : &self->subject->frame->passes[self->depth_pass];
    for (uint32_t index = 0; pass && index < pass->draw_count; index++) {
        const kt_rect face = pass->draws[index].viewport;
        if (self->x >= face.x && self->x - face.x < face.width && self->y >= face.y &&
            self->y - face.y < face.height) {
            const float shrink =
                depth_scale(&pass->draws[index].transform) / depth_scale(&shadow->matrix);
            return constant + fmaxf(1 - shrink, 0) * self->ray.length;
        }
    }
    return constant;
}

static float slope_bias_of(const lookup *self) {
    if (!self->occluder ||
        kt_draw_of(self->subject->frame, self->occluder)->depth.slope_bias == 0) {
        return 0;
    }
    const kt_vec4 clip = blend_vertices(self->occluder, true);
    const float scale = is_directional(self) ? 1 : clip.w / in_map(self, self->ray.from).w;
    return fmaxf(length_of_depth(self, clip.z / clip.w - self->history->depth), 0) * scale * scale;
}

static float normal_offset_of(const lookup *self) {
    const kt_fragment *start = self->ray.start;
    const kt_step *normal = kt_step_named(start->steps, start->step_count, "surface.normal");
    const float offset = self->light->shadow.normal_offset * in_map(self, self->ray.from).w;
    if (!is_blurred(self) || !normal) {
        return offset;
    }
    const kt_vec3 n = {normal->value[0], normal->value[1], normal->value[2]};
    return offset * kt_vec3_length(kt_vec3_cross(n, self->ray.direction));
}

// --- The verdict ---------------------------------------------------------------------------------

static kt_vec3 to_world(const kt_mat4 *world, kt_vec4 p) {
    return kt_mat4_point(*world, (kt_vec3){p.x, p.y, p.z});
}

// Whether the map's occluder is the surface that the point lies on. Any instance of its mesh that
// is there will do, since an exported frame does not link a caster to its surface.
static bool is_own_surface(const lookup *self) {
    const kt_frame *frame = self->subject->frame;
    const kt_fragment *start = self->ray.start;
    kt_mat4 world;
    if (!self->occluder || !kt_world_of(self->subject, kt_draw_of(frame, start), &world)) {
        return false;
    }
    const kt_vec3 a = to_world(&world, start->vertices[0].attributes[KT_POSITION]);
    const kt_vec3 b = to_world(&world, start->vertices[1].attributes[KT_POSITION]);
    const kt_vec3 c = to_world(&world, start->vertices[2].attributes[KT_POSITION]);
    const kt_vec3 normal = kt_vec3_normalize(kt_vec3_cross(kt_vec3_sub(b, a), kt_vec3_sub(c, a)));
    const kt_mesh *mesh = kt_draw_of(frame, self->occluder)->mesh;
    const float reach = 8 * self->texel + 2 * fabsf(gap_of(self));
    const kt_pass *pass = &frame->passes[start->pass];
    bool own = false;
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        if (pass->draws[index].mesh == mesh &&
            kt_world_of(self->subject, &pass->draws[index], &world)) {
            const kt_vec3 offset = kt_vec3_sub(
                to_world(&world, blend_vertices(self->occluder, false)), self->ray.from);
            // Its own mesh may curve away from the point's plane.
            const float height = (index == start->draw ? 1 : 0.05f) * self->texel;
            own |= fabsf(kt_vec3_dot(offset, normal)) < height && kt_vec3_length(offset) < reach;
        }
    }
    return own;
}

// Whether the map has the ray's caster in some nearby texels and not in others.
static bool is_silhouette(const lookup *self, float distance) {
    const kt_vec4 halfway =
        in_map(self, kt_vec3_add(self->ray.from, kt_vec3_scale(self->ray.direction, distance / 2)));
    const float depth = 1 - halfway.z / halfway.w;
    return self->depth_pass != KT_NO_PASS && self->nearest > depth && self->farthest < depth;
}

static const char *verdict_of(const lookup *self, float share, float distance, float offsets) {
    if (distance == INFINITY) {
        return share >= 0.99f                   ? "lit"
               : self->depth_pass == KT_NO_PASS ? "unmapped"
               : is_own_surface(self)           ? "acne"
                                                : "edge";
    }
    if (share <= 0.02f) {
        return "shadow";
    }
    if (distance > offsets + self->texel && is_silhouette(self, distance)) {
        return share <= 0.5f ? "shadow" : "edge";
    }
    return "leak";
}

static float share_of(const lookup *self) {
    static const char *const names[] = {"hard.lit", "pcf.share", "esm.share", "vsm.share"};
    for (size_t index = 0; index < sizeof names / sizeof names[0]; index++) {
        if (step_of(self, names[index])) {
            return step_of(self, names[index])->value[0];
        }
    }
    return fminf(self->steps[self->step_count - 1].value[0], 1);
}

static json_t *hit_json(const kt_subject *subject, const kt_shadow_hit *hit) {
    return hit->distance == INFINITY ? json_null()
                                     : kt_json_insert(kt_json_identity(subject, &hit->where),
                                                      "distance", kt_json_float(hit->distance));
}

static json_t *lookup_json(const lookup *self) {
    static const char *const filters[] = {"none", "hard", "pcf", "esm", "vsm"};
    const kt_subject *subject = self->subject;
    const uint32_t kind = (uint32_t)self->light->shadow.kind;
    // Only a scene knows where the map's own draws stand, and they may be hidden from the camera.
    const kt_shadow_hits hits =
        kt_cast_shadow_ray(subject, &self->ray, subject->scene ? self->occluder : NULL);
    const float share = share_of(self), bias = bias_of(self), slope_bias = slope_bias_of(self);
    const float normal_offset = normal_offset_of(self);
    json_t *map = self->depth_pass == KT_NO_PASS ? json_null()
                                                 : json_pack("{si si si}", "pass", self->depth_pass,
                                                             "x", self->x, "y", self->y);
    return json_pack(
        "{si so ss ss so so so so so so so so so so}", "record", (int)self->steps[0].value[0],
        "light",
        kt_json_text(subject->scene ? kt_scene_light_name(subject->scene, self->light) : NULL),
        "filter", filters[kind <= KT_SHADOW_VSM ? kind : 0], "verdict",
        verdict_of(self, share, hits.caster.distance, bias + slope_bias + normal_offset), "share",
        kt_json_float(share), "texel", map, "occluder",
        self->occluder ? kt_json_identity(subject, self->occluder) : json_null(), "gap",
        self->occluder ? kt_json_float(gap_of(self)) : json_null(), "bias", kt_json_float(bias),
        "slope_bias", kt_json_float(slope_bias), "normal_offset", kt_json_float(normal_offset),
        "texel_size", kt_json_float(self->texel), "ray", hit_json(subject, &hits.caster),
        "ray_passes",
        hits.other.distance < hits.caster.distance ? hit_json(subject, &hits.other) : json_null());
}

static json_t *explain(lookup *self) {
    const kt_light *light = self->light;
    const kt_vec3 to_light = kt_vec3_sub(light->position, self->ray.from);
    self->ray.direction =
        is_directional(self) ? kt_vec3_scale(light->direction, -1) : kt_vec3_normalize(to_light);
    self->ray.length = is_directional(self) ? INFINITY : kt_vec3_length(to_light);
    const kt_mat4 *matrix = &light->shadow.matrix;
    const float across =
        fminf(kt_vec3_length(row_of(matrix, 0)), kt_vec3_length(row_of(matrix, 1)));
    self->texel = 2 * in_map(self, self->ray.from).w / (across * (float)light->shadow.size);
    json_t *object = find_occluder(self) ? lookup_json(self) : NULL;
    kt_history_free(self->history);
    return object;
}

static const float *world_position(const kt_shader *shader, const kt_fragment *fragment) {
    for (const kt_varying *at = shader->varyings; at && at->name; at++) {
        if (strcmp(at->name, "position") == 0 && at->count == 3 &&
            at->first < KT_MAX_VARYINGS - 2) {
            return &fragment->varyings[at->first];
        }
    }
    return NULL;
}

json_t *kt_json_shadows(const kt_subject *subject, const kt_fragment *fragment) {
    const kt_draw *draw = kt_draw_of(subject->frame, fragment);
    const float *position = world_position(draw->shader, fragment);
    json_t *array = json_array();
    const kt_step *first = NULL;
    for (uint32_t index = 0; position && index < fragment->step_count; index++) {
        const kt_step *step = &fragment->steps[index];
        first = strcmp(step->name, "light.index") == 0 ? step : first;
        const kt_light *light = first ? kt_light_of(draw, first->value[0]) : NULL;
        if (light && strcmp(step->name, "shadow.visibility") == 0) {
            lookup self = {
                .subject = subject,
                .light = light,
                .steps = first,
                .step_count = (uint32_t)(step - first) + 1,
                .ray = {.from = {position[0], position[1], position[2]}, .start = fragment}};
            array = kt_json_append(array, explain(&self));
        }
    }
    return array;
}
