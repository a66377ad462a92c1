// FXAA 3.11 quality (Lottes): finds where each stair of an edge ends, and blends across it.
#include "post_images.h"

typedef kt_fxaa_uniforms uniforms;

// Luma counts in steps that keep it and the mean of four whole, so ties are exact.
enum { RED_LUMA = 4 * 299, GREEN_LUMA = 4 * 587, BLUE_LUMA = 4 * 114, WHITE_LUMA = 4000 * 255 };

typedef struct search_steps {
    int count;
    float lengths[12];
} search_steps;

static const search_steps presets[] = {
    [KT_FXAA_12] = {5, {1, 1.5f, 2, 4, 12}},
    [KT_FXAA_29] = {12, {1, 1.5f, 2, 2, 2, 2, 2, 2, 2, 2, 4, 8}},
    [KT_FXAA_39] = {12, {1, 1, 1, 1, 1, 1.5f, 2, 2, 2, 2, 4, 8}},
};

// North is the row before.
typedef struct lumas {
    kt_float m, n, s, w, e, nw, ne, sw, se;
} lumas;

typedef struct edge {
    kt_mask horizontal;
    kt_float side;     // -1 or 1: towards the neighbour across the edge
    kt_float middle;   // the luma halfway to that neighbour
    kt_float contrast; // the change of luma at which the edge has ended
} edge;

typedef struct edge_end {
    kt_float distance;
    kt_float change; // of luma from the edge's middle
} edge_end;

// A GPU reads luma through its filter, which may be a level off either way and so break any tie.
KT_INLINE kt_float luma_error(const kt_pixel *px, int32_t dx, int32_t dy) {
    const kt_skew *skew = px->draw->skew;
    const kt_float noise = kt_skew_noise(skew, kt_to_int(px->x) + dx, kt_to_int(px->y) + dy);
    return noise * kt_clamp(skew->filter, -1.0f, 1.0f) * (WHITE_LUMA / 255.0f);
}

KT_INLINE kt_float luma_near(const kt_pixel *px, const kt_texels *image, int32_t dx, int32_t dy) {
    const kt_uint word = word_near(px, image, dx, dy);
    const kt_int red_and_blue = (kt_int)(word >> KT_BYTE_SHIFT(0) % 16 & 0xFF00FF);
    const kt_int weights =
        kt_splat_int(RED_LUMA << KT_HALF_SHIFT(0) | BLUE_LUMA << KT_HALF_SHIFT(1));
    const kt_float luma =
        kt_to_float(kt_dot_halves(red_and_blue, weights) +
                    kt_dot_halves(kt_byte_channel(word, 1), kt_splat_int(GREEN_LUMA)));
    return kt_is_skewed(px->draw) ? luma + luma_error(px, dx, dy) : luma;
}

// The filtered colour so many pixels along the edge and across it.
KT_INLINE kt_float3 color_at(const kt_pixel *px, const kt_texels *image, const edge *on,
                             kt_float along, kt_float across) {
    const kt_float x = px->x + kt_select(on->horizontal, along, across * on->side);
    const kt_float y = px->y + kt_select(on->horizontal, across * on->side, along);
    const kt_float2 uv = {x / (float)image->width[0], y / (float)image->height[0]};
    return kt_xyz(kt_sample_base(px, KT_SLOT_IMAGE, uv));
}

KT_INLINE kt_float luma_of(kt_float3 color) {
    const kt_vec3 weights = {255 * RED_LUMA, 255 * GREEN_LUMA, 255 * BLUE_LUMA};
    return kt_to_float(kt_round_in_range(kt_dot3(color, kt_splat3(weights))));
}

KT_INLINE kt_float bend(kt_float before, kt_float middle, kt_float after) {
    return kt_abs(before + after - 2.0f * middle);
}

KT_INLINE edge find_edge(const lumas *l) {
    const kt_float down =
        bend(l->nw, l->w, l->sw) + 2.0f * bend(l->n, l->m, l->s) + bend(l->ne, l->e, l->se);
    const kt_float across =
        bend(l->nw, l->n, l->ne) + 2.0f * bend(l->w, l->m, l->e) + bend(l->sw, l->s, l->se);
    const kt_mask horizontal = down >= across;
    const kt_float before = kt_select(horizontal, l->n, l->w) - l->m;
    const kt_float after = kt_select(horizontal, l->s, l->e) - l->m;
    const kt_mask backwards = kt_abs(before) >= kt_abs(after);
    const kt_float step = kt_select(backwards, before, after);
    return (edge){horizontal, kt_select(backwards, -1.0f, 1.0f), l->m + 0.5f * step,
                  0.25f * kt_abs(step)};
}

// Only the `walking` lanes get a meaningful end.
KT_INLINE edge_end walk(const kt_pixel *px, const search_steps *steps, const kt_texels *image,
                        const edge *on, float direction, kt_mask walking) {
    edge_end end = {.distance = kt_splat(steps->lengths[0])};
    for (int step = 1; step < steps->count && kt_any_needed(px, walking); step++) {
        const kt_float3 color = color_at(px, image, on, direction * end.distance, kt_splat(0.5f));
        kt_float change = luma_of(color) - on->middle;
        if (kt_is_skewed(px->draw)) {
            change += luma_error(px, step, direction < 0 ? -2 : 2);
        }
        end.change = kt_select(walking, change, end.change);
        walking &= kt_abs(end.change) < on->contrast;
        end.distance += kt_select(walking, steps->lengths[step], 0.0f);
    }
    return end;
}

// How far across the edge to read so that its stair becomes a slope.
KT_INLINE kt_float stair_shift(const kt_pixel *px, const uniforms *u, const kt_texels *image,
                               const edge *on, kt_float luma, kt_mask active) {
    const search_steps *steps =
        &presets[u->preset == KT_FXAA_29 || u->preset == KT_FXAA_39 ? u->preset : KT_FXAA_12];
    const edge_end back = walk(px, steps, image, on, -1, active);
    const edge_end ahead = walk(px, steps, image, on, 1, active);
    KT_TAP(px, "fxaa.distances", ((kt_float2){back.distance, ahead.distance}));
    const kt_float change = kt_select(back.distance < ahead.distance, back.change, ahead.change);
    const kt_float share = kt_min(back.distance, ahead.distance) / (back.distance + ahead.distance);
    return kt_select((change < 0.0f) ^ (luma < on->middle), 0.5f - share, 0.0f);
}

// The same for a detail about as small as a pixel.
KT_INLINE kt_float subpixel_shift(const uniforms *u, const lumas *l, kt_float range) {
    const kt_float around = 2.0f * (l->n + l->s + l->w + l->e) + (l->nw + l->ne + l->sw + l->se);
    const kt_float t = kt_sat(kt_abs(around - 12.0f * l->m) / (12.0f * range));
    const kt_float smooth = t * t * (3.0f - 2.0f * t);
    return u->subpix * smooth * smooth;
}

KT_INLINE kt_float4 fxaa_pixel(const kt_pixel *px, const uniforms *u, const no_varyings *in) {
    (void)in;
    const kt_texels *image = texels_in(px, KT_SLOT_IMAGE, KT_RGBA8);
    if (!image) {
        return grey(kt_splat(1.0f));
    }
    const kt_uint word = word_near(px, image, 0, 0);
    const kt_float4 own =
        kt_mul4(kt_unpack_undivided(KT_RGBA8, NULL, &word),
                kt_splat4((kt_vec4){1.0f / 255, 1.0f / 255, 1.0f / 255, 1.0f / 255}));
    lumas l = {.m = luma_near(px, image, 0, 0),
               .n = luma_near(px, image, 0, -1),
               .s = luma_near(px, image, 0, 1),
               .w = luma_near(px, image, -1, 0),
               .e = luma_near(px, image, 1, 0)};
    const kt_float high = kt_max(kt_max(kt_max(l.n, l.s), kt_max(l.w, l.e)), l.m);
    const kt_float range = high - kt_min(kt_min(kt_min(l.n, l.s), kt_min(l.w, l.e)), l.m);
    KT_TAP(px, "fxaa.luma", l.m / WHITE_LUMA);
    KT_TAP(px, "fxaa.range", range / WHITE_LUMA);
    const kt_mask active = range >= kt_max(u->threshold * high, u->minimum * WHITE_LUMA);
    if (!kt_any_needed(px, active)) {
        return own;
    }
    l.nw = luma_near(px, image, -1, -1);
    l.ne = luma_near(px, image, 1, -1);
    l.sw = luma_near(px, image, -1, 1);
    l.se = luma_near(px, image, 1, 1);
    const edge on = find_edge(&l);
    KT_TAP(px, "fxaa.horizontal", kt_one_if(on.horizontal));
    KT_TAP(px, "fxaa.side", on.side);
    const kt_float2 shifts = {stair_shift(px, u, image, &on, l.m, active),
                              subpixel_shift(u, &l, range)};
    KT_TAP(px, "fxaa.shifts", shifts);
    const kt_float3 mixed = color_at(px, image, &on, (kt_float){0}, kt_max(shifts.x, shifts.y));
    return (kt_float4){kt_select(active, mixed.x, own.x), kt_select(active, mixed.y, own.y),
                       kt_select(active, mixed.z, own.z), own.w};
}

static const kt_uniform fields[] = {
    KT_UNIFORM(uniforms, preset),
    KT_UNIFORM(uniforms, subpix),
    KT_UNIFORM(uniforms, threshold),
    KT_UNIFORM(uniforms, minimum),
};

KT_SHADER(kt_shader_fxaa, uniforms, no_varyings, screen_vertex, fxaa_pixel, KT_DERIVES_NOTHING,
          .name = "fxaa", .uniforms = KT_LAYOUT(uniforms, fields));
