#include "ray.h"

#include <math.h>
#include <string.h>

static const kt_surface_uniforms *surface_of(const kt_draw *draw) {
    return kt_is_surface_shader(draw->shader) ? draw->uniforms : NULL;
}

bool kt_world_of(const kt_subject *subject, const kt_draw *draw, kt_mat4 *world) {
    kt_draw_origin origin;
    if (surface_of(draw)) {
        *world = surface_of(draw)->world;
    } else if (subject->scene && kt_scene_draw_origin(subject->scene, draw, &origin)) {
        *world = origin.world;
    } else {
        return false;
    }
    return true;
}

// An exported frame shows what casts by drawing it into a map.
static bool casts_shadow(const kt_subject *subject, const kt_draw *draw) {
    kt_draw_origin origin;
    if (subject->scene) {
        return kt_scene_draw_origin(subject->scene, draw, &origin) && origin.casts_shadow;
    }
    const kt_frame *frame = subject->frame;
    bool casts = false;
    for (const kt_pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        for (uint32_t index = 0; pass->depth_only && index < pass->draw_count; index++) {
            const kt_draw *other = &pass->draws[index];
            casts |= other->mesh == draw->mesh &&
                     strcmp(other->name ? other->name : "", draw->name ? draw->name : "") == 0;
        }
    }
    return casts;
}

// From a mesh's space to the ray's, in which the ray runs from the origin along z.
typedef struct ray_space {
    double rows[3][4];
} ray_space;

typedef struct point {
    double x, y, z;
} point;

static ray_space space_of(const kt_shadow_ray *ray, const kt_mat4 *world) {
    const kt_vec3 along = ray->direction;
    const kt_vec3 aside = fabsf(along.x) < 0.5f ? (kt_vec3){1, 0, 0} : (kt_vec3){0, 1, 0};
    const kt_vec3 across = kt_vec3_normalize(kt_vec3_cross(along, aside));
    const kt_vec3 axes[3] = {across, kt_vec3_cross(along, across), along};
    ray_space space;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            const float *m = world->m[column];
            const kt_vec3 origin = column == 3 ? ray->from : (kt_vec3){0};
            space.rows[row][column] = (double)axes[row].x * ((double)m[0] - (double)origin.x) +
                                      (double)axes[row].y * ((double)m[1] - (double)origin.y) +
                                      (double)axes[row].z * ((double)m[2] - (double)origin.z);
        }
    }
    return space;
}

static double apply_row(const double row[4], kt_vec3 p) {
    return row[0] * (double)p.x + row[1] * (double)p.y + row[2] * (double)p.z + row[3];
}

static point seen_by_ray(const ray_space *space, kt_vec3 p) {
    return (point){apply_row(space->rows[0], p), apply_row(space->rows[1], p),
                   apply_row(space->rows[2], p)};
}

static bool misses(const ray_space *space, kt_box box) {
    unsigned beyond = 31;
    for (int corner = 0; corner < 8; corner++) {
        const point p = seen_by_ray(space, kt_box_corner(box, corner));
        beyond &= (p.x < 0 ? 1U : 0) | (p.x > 0 ? 2U : 0) | (p.y < 0 ? 4U : 0) |
                  (p.y > 0 ? 8U : 0) | (p.z < 0 ? 16U : 0);
    }
    return beyond != 0;
}

static float component(const kt_stream *stream, uint32_t vertex, uint32_t index, float absent) {
    return stream->data && index < stream->components
               ? stream->data[vertex * (stream->stride / sizeof(float)) + index]
               : absent;
}

static kt_vec3 position_of(const kt_mesh_desc *mesh, uint32_t vertex) {
    const kt_stream *stream = &mesh->attributes[KT_POSITION];
    return (kt_vec3){component(stream, vertex, 0, 0), component(stream, vertex, 1, 0),
                     component(stream, vertex, 2, 0)};
}

// As a shadow map has it: a blended surface is solid where its alpha is at least a half.
static bool is_solid(const kt_draw *draw, const uint32_t indices[3], const double shares[3]) {
    const kt_surface_uniforms *u = surface_of(draw);
    if (!u || !(u->alpha_cutoff > 0 || u->translucent)) {
        return true;
    }
    const kt_stream *streams = kt_mesh_describe(draw->mesh)->attributes;
    kt_vec2 uv = {0, 0};
    float alpha = 0;
    for (int corner = 0; corner < 3; corner++) {
        const float share = (float)shares[corner];
        uv.x += share * component(&streams[KT_UV], indices[corner], 0, 0);
        uv.y += share * component(&streams[KT_UV], indices[corner], 1, 0);
        alpha += share * component(&streams[KT_COLOR], indices[corner], 3, 1);
    }
    alpha *= u->color.w * kt_sampler_value(&draw->samplers[KT_SLOT_COLOR], uv).w;
    return alpha >= (u->alpha_cutoff > 0 ? u->alpha_cutoff : 0.5f);
}

// The distance along the ray, or 0 for a miss. Neighbours share their edges' products exactly, so
// nothing slips between them.
static double cross_triangle(const point p[3], double slack, double shares[3]) {
    for (int corner = 0; corner < 3; corner++) {
        const point a = p[(corner + 1) % 3], b = p[(corner + 2) % 3];
        shares[corner] = a.x * b.y - a.y * b.x;
    }
    const double area = shares[0] + shares[1] + shares[2];
    if (area == 0 || shares[0] * area < 0 || shares[1] * area < 0 || shares[2] * area < 0) {
        return 0;
    }
    double distance = 0, extent = 0;
    for (int corner = 0; corner < 3; corner++) {
        shares[corner] /= area;
        distance += shares[corner] * p[corner].z;
        extent += fabs(p[corner].x) + fabs(p[corner].y) + fabs(p[corner].z);
    }
    // The ray's start is rounded, so a triangle whose plane holds it is its own surface.
    const point s = {p[1].x - p[0].x, p[1].y - p[0].y, p[1].z - p[0].z};
    const point t = {p[2].x - p[0].x, p[2].y - p[0].y, p[2].z - p[0].z};
    const point n = {s.y * t.z - s.z * t.y, s.z * t.x - s.x * t.z, area};
    const double height = distance * fabs(area) / sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
    return height > (slack + extent) * 0x1p-21 ? distance : 0;
}

// Whether its mesh keeps this side out of the light's map. The light is along +z.
static bool is_culled(const kt_subject *subject, const kt_draw *draw, const point p[3]) {
    kt_draw_origin origin;
    if (!subject->scene || !kt_scene_draw_origin(subject->scene, draw, &origin)) {
        return false;
    }
    const double area =
        (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x);
    const bool is_front = (area > 0) != kt_mat4_mirrors(origin.world);
    return origin.shadow_cull == (is_front ? KT_CULL_FRONT : KT_CULL_BACK);
}

static void cross_draw(const kt_subject *subject, const kt_shadow_ray *ray, kt_fragment where,
                       kt_shadow_hits *hits) {
    const kt_draw *draw = kt_draw_of(subject->frame, &where);
    const kt_mesh_desc *mesh = draw->mesh ? kt_mesh_describe(draw->mesh) : NULL;
    kt_mat4 world;
    if (!mesh || mesh->topology != KT_TRIANGLES || !kt_world_of(subject, draw, &world)) {
        return;
    }
    const ray_space space = space_of(ray, &world);
    if (misses(&space, kt_mesh_bounds(draw->mesh))) {
        return;
    }
    const bool is_own = where.pass == ray->start->pass && where.draw == ray->start->draw;
    const double slack = 2 * (double)kt_vec3_length(ray->from);
    const uint32_t end = draw->count ? draw->first + draw->count : mesh->index_count / 3;
    for (where.primitive = draw->first; where.primitive < end; where.primitive++) {
        const uint32_t *indices = &mesh->indices[(size_t)where.primitive * 3];
        const point corners[3] = {seen_by_ray(&space, position_of(mesh, indices[0])),
                                  seen_by_ray(&space, position_of(mesh, indices[1])),
                                  seen_by_ray(&space, position_of(mesh, indices[2]))};
        double shares[3];
        const float distance = (float)cross_triangle(corners, slack, shares);
        if (distance > 0 && distance < ray->length && distance < hits->caster.distance &&
            !(is_own && where.primitive == ray->start->primitive) &&
            is_solid(draw, indices, shares)) {
            const bool casts = casts_shadow(subject, draw) && !is_culled(subject, draw, corners);
            kt_shadow_hit *nearest = casts ? &hits->caster : &hits->other;
            *nearest = distance < nearest->distance ? (kt_shadow_hit){distance, where} : *nearest;
        }
    }
}

kt_shadow_hits kt_cast_shadow_ray(const kt_subject *subject, const kt_shadow_ray *ray,
                                  const kt_fragment *also) {
    kt_shadow_hits hits = {{.distance = INFINITY}, {.distance = INFINITY}};
    const uint32_t pass = ray->start->pass;
    for (uint32_t draw = 0; draw < subject->frame->passes[pass].draw_count; draw++) {
        cross_draw(subject, ray, (kt_fragment){.pass = pass, .draw = draw}, &hits);
    }
    if (also) {
        cross_draw(subject, ray, (kt_fragment){.pass = also->pass, .draw = also->draw}, &hits);
    }
    return hits;
}
