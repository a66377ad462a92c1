// Where a kt_read goes: its face or layer, its levels, and the texels in each.
#ifndef KT_LANES_PLACES_H
#define KT_LANES_PLACES_H

#include "../texture.h"

// A read's sampler, worked out once for all its vectors.
typedef struct lookup {
    const kt_sampler *sampler;
    const kt_texels *texels;
    const kt_skew *skew;
    const kt_read *read;
    kt_texture_kind kind;
    kt_format format;
    bool has_mips, blends_mips;
    bool min_nearest, mag_nearest;
    bool has_offset, swizzles;
    int32_t level_count;
    uint32_t anisotropy; // 0: the read is not anisotropic
    uint32_t bordered_axes;
} lookup;

// A texture as a sampler with a `first_level` sees it.
KT_OUT_OF_LINE const kt_texels *from_first_level(const kt_sampler *sampler, kt_texels *room) {
    *room = *kt_sampler_texels(sampler);
    int32_t *const tables[] = {room->width, room->height, room->origin, room->layers};
    for (int table = 0; table < 4; table++) {
        memmove(tables[table], tables[table] + kt_first_level(sampler),
                (size_t)kt_level_count(sampler) * sizeof(int32_t));
    }
    return room;
}

// A GPU may read without anisotropy, and the widest rule of a skew stands for that.
KT_INLINE uint32_t anisotropy_of(const kt_sampler *sampler, const kt_skew *skew,
                                 const kt_read *read) {
    const bool applies = sampler->extras && sampler->extras->anisotropy > 1 && read->ddx[0] &&
                         kt_sampler_texels(sampler)->kind != KT_TEXTURE_3D &&
                         !(skew && skew->lod_rule == KT_LOD_SUM);
    return applies ? sampler->extras->anisotropy : 0;
}

// The result may point to `room`.
KT_INLINE lookup lookup_of(const kt_sampler *sampler, const kt_skew *skew, const kt_read *read,
                           kt_texels *room) {
    const kt_texels *texels =
        kt_first_level(sampler) ? from_first_level(sampler, room) : kt_sampler_texels(sampler);
    const kt_filter filter = sampler->filter;
    const bool whole = !kt_reads_inline(texels->format) && kt_holds_integers(texels->format);
    const bool nearest =
        filter == KT_NEAREST || filter == KT_NEAREST_MIP_LINEAR || filter == KT_NEAREST_MIP_NEAREST;
    return (lookup){
        .sampler = sampler,
        .texels = texels,
        .skew = skew,
        .read = read,
        .kind = texels->kind,
        .format = kt_sampler_format(sampler),
        .has_mips = filter != KT_LINEAR && filter != KT_NEAREST && kt_level_count(sampler) > 1,
        .blends_mips = !whole && (filter == KT_TRILINEAR || filter == KT_NEAREST_MIP_LINEAR),
        .min_nearest = whole || nearest,
        .mag_nearest =
            whole || (sampler->mag_filter ? sampler->mag_filter == KT_MAG_NEAREST : nearest),
        .has_offset = texels->kind != KT_TEXTURE_CUBE &&
                      (read->offset[0] || read->offset[1] || read->offset[2]),
        .swizzles = sampler->extras && memcmp(sampler->extras->swizzle, (uint8_t[4]){0}, 4) != 0,
        .level_count = kt_level_count(sampler),
        .bordered_axes =
            !sampler->extras || texels->kind == KT_TEXTURE_CUBE
                ? 0
                : sampler->extras->bordered_axes & (texels->kind == KT_TEXTURE_3D ? 7U : 3U),
        .anisotropy = whole || nearest ? 0 : anisotropy_of(sampler, skew, read)};
}

KT_INLINE kt_float input_at(const kt_float *row, uint32_t index) {
    return row ? row[index] : (kt_float){0};
}

KT_INLINE kt_float3 inputs_at(const kt_float *const rows[3], uint32_t index) {
    return (kt_float3){input_at(rows[0], index), input_at(rows[1], index),
                       input_at(rows[2], index)};
}

// Coordinates and their derivatives.
typedef struct ray {
    kt_float3 at, ddx, ddy;
} ray;

// Turns a vector so that x and y run along a face's u and v, and z out through the face.
KT_INLINE kt_float3 seen_from(kt_int face, kt_float3 vector) {
    const kt_float along[3] = {vector.x, vector.y, vector.z};
    kt_float3 seen = vector;
#pragma GCC unroll 6
    for (int32_t own = 0; own < KT_CUBE_FACES; own++) {
        const kt_cube_face axes = kt_cube_faces[own];
        const kt_float u = along[axes.u_axis], v = along[axes.v_axis], out = along[own / 2];
        seen = (kt_float3){kt_select(face == own, axes.u_sign < 0 ? -u : u, seen.x),
                           kt_select(face == own, axes.v_sign < 0 ? -v : v, seen.y),
                           kt_select(face == own, own % 2 ? -out : out, seen.z)};
    }
    return seen;
}

KT_INLINE kt_float3 change_on_face(kt_float3 change, kt_float2 at, kt_float distance) {
    return (kt_float3){(change.x - at.x * change.z) / distance * 0.5f,
                       (change.y - at.y * change.z) / distance * 0.5f,
                       {0}};
}

// Turns a direction into (u, v), and returns its face.
KT_OUT_OF_LINE kt_int meet_cube(ray *r) {
    const kt_float x = kt_abs(r->at.x), y = kt_abs(r->at.y), z = kt_abs(r->at.z);
    const kt_int face =
        kt_select_int((x >= y) & (x >= z), (r->at.x < 0.0f) & 1,
                      kt_select_int(y >= z, 2 - (r->at.y < 0.0f), 4 - (r->at.z < 0.0f)));
    const kt_float3 seen = seen_from(face, r->at);
    const kt_float2 at = {seen.x / seen.z, seen.y / seen.z};
    *r = (ray){{at.x * 0.5f + 0.5f, at.y * 0.5f + 0.5f, {0}},
               change_on_face(seen_from(face, r->ddx), at, seen.z),
               change_on_face(seen_from(face, r->ddy), at, seen.z)};
    return face;
}

KT_INLINE kt_float squared_length(const kt_texels *texels, kt_float3 step) {
    const kt_float u = step.x * (float)texels->width[0], v = step.y * (float)texels->height[0];
    const kt_float w = step.z * (float)texels->layers[0];
    return u * u + v * v + w * w;
}

// The reads of an anisotropic filter, which lie evenly along the pixel's longer side.
typedef struct row_of_reads {
    kt_float count;
    kt_float2 side;
} row_of_reads;

KT_OUT_OF_LINE row_of_reads row_of(const lookup *how, const ray *r) {
    const kt_float along_x = squared_length(how->texels, (kt_float3){r->ddx.x, r->ddx.y, {0}});
    const kt_float along_y = squared_length(how->texels, (kt_float3){r->ddy.x, r->ddy.y, {0}});
    const kt_float ratio =
        kt_sqrt(kt_max(along_x, along_y) / kt_max(kt_min(along_x, along_y), 1.0f));
    const kt_mask wide = along_x > along_y;
    return (row_of_reads){
        -kt_floor(-kt_clamp(ratio, 1.0f, (float)how->anisotropy)),
        {kt_select(wide, r->ddx.x, r->ddy.x), kt_select(wide, r->ddx.y, r->ddy.y)}};
}

KT_INLINE kt_int measured_lod(const lookup *how, const ray *r, const row_of_reads *row) {
    kt_float squared =
        how->kind == KT_TEXTURE_3D
            ? kt_max(squared_length(how->texels, r->ddx), squared_length(how->texels, r->ddy))
            : kt_squared_scale(how->texels,
                               kt_skews(how->skew) ? how->skew->lod_rule : KT_LOD_LENGTH,
                               (kt_float2){r->ddx.x, r->ddy.x}, (kt_float2){r->ddx.y, r->ddy.y});
    if (how->anisotropy) {
        squared /= row->count * row->count;
    }
    if (kt_skews(how->skew)) {
        squared *= kt_skew_growth(how->skew);
    }
    return kt_fixed_log(kt_clamp(squared, 0x1p-30f, 0x1p30f));
}

KT_INLINE kt_int in_256ths(kt_float lod) {
    return kt_round_in_range(kt_clamp(lod, -64.0f, 64.0f) * 256.0f);
}

KT_INLINE kt_int signed_lod(const lookup *how, const ray *r, const row_of_reads *row,
                            uint32_t index) {
    kt_int lod = how->read->ddx[0] ? measured_lod(how, r, row) : (kt_int){0};
    if (how->read->lod) {
        lod += in_256ths(how->read->lod[index]);
    }
    const kt_sampler_extras *extras = how->sampler->extras;
    if (!extras) {
        return lod;
    }
    lod += in_256ths(kt_splat(extras->lod_bias));
    return extras->limits_lod ? kt_clamp_int(lod, in_256ths(kt_splat(extras->min_lod)),
                                             in_256ths(kt_splat(extras->max_lod)))
                              : lod;
}

typedef struct place {
    kt_float3 at;
    kt_int layer; // of a cube or an array
    kt_int lod;   // in 256ths, within the levels
    kt_mask nearest;
    kt_float reach; // under a skew
} place;

KT_INLINE void skew_place(const lookup *how, place *p) {
    kt_skew skew = *how->skew;
    if (how->read->reference) {
        skew.texel = (kt_vec2){skew.texel.x + skew.comparison.x, skew.texel.y + skew.comparison.y};
    }
    const kt_read_place moved =
        kt_moved_place(&skew, how->texels, (kt_float2){p->at.x, p->at.y}, p->lod);
    p->at.x = moved.uv.x;
    p->at.y = moved.uv.y;
    p->reach = moved.reach;
}

// Only an anisotropic read sets `row`.
KT_INLINE place place_of(const lookup *how, uint32_t index, row_of_reads *row) {
    const kt_read *read = how->read;
    ray r = {inputs_at(read->at, index), inputs_at(read->ddx, index), inputs_at(read->ddy, index)};
    place p = {.nearest = kt_splat_int(-(int32_t)how->min_nearest)};
    if (how->kind == KT_TEXTURE_CUBE) {
        ray on_face = r;
        p.layer = meet_cube(&on_face);
        r = on_face;
    } else if (how->kind >= KT_TEXTURE_ARRAY) {
        p.layer = kt_truncate_in_range(
            kt_clamp(r.at.z + 0.5f, 0.0f, (float)(how->texels->layers[0] - 1)));
    }
    p.at = r.at;
    if (how->anisotropy) {
        const ray in_memory = r;
        *row = row_of(how, &in_memory);
    }
    if (how->has_mips || how->min_nearest != how->mag_nearest) {
        const kt_int lod = signed_lod(how, &r, row, index);
        p.nearest = kt_select_int(lod > 0, p.nearest, kt_splat_int(-(int32_t)how->mag_nearest));
        p.lod = kt_clamp_int(lod, 0, how->has_mips ? (how->level_count - 1) << 8 : 0);
        p.lod = how->blends_mips ? p.lod : (p.lod + 127) & ~255;
    }
    if (kt_skews(how->skew)) {
        skew_place(how, &p);
    }
    return p;
}

// Along one axis, the first texel times 256 plus the weight of the second.
KT_INLINE kt_int position_along(const lookup *how, int axis, kt_float at, kt_int size,
                                kt_mask nearest) {
    const kt_sampler *sampler = how->sampler;
    const bool cube = how->kind == KT_TEXTURE_CUBE;
    const kt_wrap wrap = axis == 0   ? sampler->wrap_u
                         : axis == 1 ? sampler->wrap_v
                                     : sampler->wrap_w;
    if (how->has_offset && how->read->offset[axis]) {
        at += (float)how->read->offset[axis] / kt_to_float(size);
    }
    const kt_float folded = cube ? kt_sat(at) : kt_folded(at, wrap);
    // A face's border holds its neighbours, so nothing keeps a read away from it.
    const kt_int between = kt_fixed_coordinate(folded, size, cube ? KT_REPEAT : wrap);
    if (!how->min_nearest && !how->mag_nearest) {
        return between;
    }
    return kt_select_int(nearest, kt_nearest_texel(folded, size) << 8, between);
}

// The texels that a place weighs in one level: two squares of them in a 3D texture.
typedef struct cells {
    kt_footprint front;
    kt_int to_back, back_weight;
} cells;

KT_INLINE kt_int layer_texels(kt_int width, kt_int height) {
    return kt_dot_halves(width + 2, height + 2);
}

KT_INLINE cells cells_of(const lookup *how, const place *p, kt_int level) {
    const kt_texels *texels = how->texels;
    const kt_int width = kt_lookup(texels->width, level), height = kt_lookup(texels->height, level);
    const kt_int x = position_along(how, 0, p->at.x, width, p->nearest);
    const kt_int y = position_along(how, 1, p->at.y, height, p->nearest);
    kt_int origin = kt_lookup(texels->origin, level), to_back = {0}, back_weight = {0};
    if (how->kind == KT_TEXTURE_3D) {
        const kt_int layers = kt_lookup(texels->layers, level);
        const kt_int z = position_along(how, 2, p->at.z, layers, p->nearest);
        const kt_int front = (z >> 8) + (layers & (z < 0));
        origin += front * layer_texels(width, height);
        to_back = (((front + 1) & (front + 1 < layers)) - front) * layer_texels(width, height);
        back_weight = z & 255;
    } else if (how->kind != KT_TEXTURE_2D) {
        origin += p->layer * layer_texels(width, height);
    }
    return (cells){kt_footprint_at(origin, width, x, y), to_back, back_weight};
}

KT_INLINE kt_int fetched_level(const lookup *how, uint32_t index) {
    return kt_clamp_int((kt_int)input_at(how->read->lod, index), 0, how->level_count - 1);
}

KT_INLINE kt_int fetched_along(const lookup *how, int axis, uint32_t index, kt_int size) {
    const kt_uint at = (kt_uint)input_at(how->read->at[axis], index);
    return kt_clamp_int((kt_int)(at + (uint32_t)how->read->offset[axis]), 0, size - 1);
}

// Of the texel that a KT_FETCH_TEXEL reads.
KT_INLINE kt_int fetched_index(const lookup *how, uint32_t index) {
    const kt_texels *texels = how->texels;
    const kt_int level = fetched_level(how, index);
    const kt_int width = kt_lookup(texels->width, level), height = kt_lookup(texels->height, level);
    const kt_int layer = fetched_along(how, 2, index, kt_lookup(texels->layers, level));
    return kt_texel_index(kt_lookup(texels->origin, level) + layer * layer_texels(width, height),
                          width, fetched_along(how, 0, index, width),
                          fetched_along(how, 1, index, height));
}

// The texels of any format, undivided.
KT_OUT_OF_LINE kt_float4 texels_at(const lookup *how, kt_int index) {
    if (kt_reads_inline(how->format)) {
        return kt_read_undivided(how->texels, how->format, index);
    }
    const int32_t count = (int32_t)(kt_format_bytes(how->format) / sizeof(uint32_t));
    kt_uint words[4] = {0};
    for (int32_t word = 0; word < count; word++) {
        words[word] = kt_gather(how->texels->words + word, index * count);
    }
    return kt_unpack_other(how->format, words);
}

KT_INLINE kt_float4 decoded_at(const lookup *how, kt_int index) {
    return kt_divide4(texels_at(how, index), kt_format_scale(how->format));
}

#endif
