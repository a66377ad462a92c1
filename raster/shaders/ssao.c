// Screen-space ambient occlusion: how much of what lies around a pixel rises above its surface.
#include "post_images.h"

typedef kt_ssao_uniforms uniforms;

// Each is used in four quarter turns.
static const kt_vec2 spokes[] = {{0.25f, 0}, {0.375f, 0.375f}, {0.25f, 0.75f}, {0.875f, 0.375f}};
enum { TAP_COUNT = 16 };

// The pixel whose surroundings are searched.
typedef struct receiver {
    kt_float3 position, normal;
    kt_float inverse_radius_squared;
} receiver;

typedef struct tap {
    kt_float2 place;
    kt_int word;    // where its depth is stored; 0, in the texture's border, when off the screen
    kt_float depth; // 0 there, and on the background
} tap;

KT_INLINE kt_float nearest(kt_float value) {
    return kt_to_float(kt_round_in_range(value));
}

// The size of a pixel at this depth, relative to its size at distance 1.
KT_INLINE kt_float spread_at(const uniforms *u, kt_float depth) {
    return u->orthographic ? kt_splat(1.0f) : depth;
}

KT_INLINE kt_float3 view_position(const uniforms *u, kt_float x, kt_float y, kt_float depth) {
    const kt_float spread = spread_at(u, depth);
    return (kt_float3){(x - u->centre.x) * u->pixel_size.x * spread,
                       (y - u->centre.y) * u->pixel_size.y * spread, -depth};
}

// (cos, sin) of one of four angles, so that the pixels of a 2x2 square look at different places.
KT_INLINE kt_float2 pixel_rotation(const kt_pixel *px) {
    const kt_mask odd_x = (kt_truncate_in_range(px->x) & 1) != 0;
    const kt_mask odd_y = (kt_truncate_in_range(px->y) & 1) != 0;
    return (kt_float2){kt_select(odd_y, kt_select(odd_x, 5.0f / 13, 20.0f / 29),
                                 kt_select(odd_x, 12.0f / 13, 1.0f)),
                       kt_select(odd_y, kt_select(odd_x, 12.0f / 13, 21.0f / 29),
                                 kt_select(odd_x, 5.0f / 13, 0.0f))};
}

// Finds the centre of the pixel that each tap reads.
KT_INLINE void place_taps(const kt_pixel *px, const kt_texels *image, kt_float reach, tap *taps) {
    const kt_float2 turn = pixel_rotation(px);
    const kt_int origin = kt_splat_int(image->origin[0]), width = kt_splat_int(image->width[0]);
    for (int index = 0; index < TAP_COUNT / 4; index++) {
        const kt_vec2 spoke = spokes[index];
        kt_float2 offset = {nearest((spoke.x * turn.x - spoke.y * turn.y) * reach),
                            nearest((spoke.x * turn.y + spoke.y * turn.x) * reach)};
#pragma GCC unroll 4
        for (int quarter = 0; quarter < 4; quarter++) {
            const kt_float x = px->x + offset.x, y = px->y + offset.y;
            const kt_int texel =
                kt_texel_index(origin, width, kt_truncate_in_range(x), kt_truncate_in_range(y));
            tap *placed = &taps[4 * index + quarter];
            placed->place = (kt_float2){x, y};
            placed->word = (texel & is_on_screen(image, x, y)) << 1;
            offset = (kt_float2){-offset.y, offset.x};
        }
    }
}

KT_INLINE kt_float occlusion_from(const uniforms *u, const receiver *at, const tap *from) {
    const kt_float3 v =
        kt_sub3(view_position(u, from->place.x, from->place.y, from->depth), at->position);
    const kt_float squared = kt_dot3(v, v);
    // With v = 0 the cosine is NaN, for which kt_max gives its second argument.
    const kt_float rise = kt_max(kt_dot3(at->normal, v) / kt_sqrt(squared) - u->bias, 0.0f);
    const kt_float nearness = kt_max(1.0f - squared * at->inverse_radius_squared, 0.0f);
    return (kt_float)((kt_int)(rise * nearness) & (from->depth != 0.0f));
}

// The reads have a loop of their own, so that their cache misses overlap.
KT_INLINE kt_float sum_taps(const kt_pixel *px, const uniforms *u, const kt_texels *image,
                            const receiver *at, kt_float reach) {
    tap taps[TAP_COUNT];
    place_taps(px, image, reach, taps);
    for (tap *each = taps; each < taps + TAP_COUNT; each++) {
        KT_TAP_TEXEL(px, KT_SLOT_GEOMETRY, kt_to_int(each->place.x), kt_to_int(each->place.y));
        const kt_uint stored = kt_gather_stored_pairs(image->words, &each->word).first;
        each->depth = (kt_float)((kt_int)stored & (each->word != 0));
    }
    kt_float sum = {0};
    for (const tap *each = taps; each < taps + TAP_COUNT; each++) {
        const kt_float occlusion = occlusion_from(u, at, each);
        KT_TAP(px, "ssao.tap", ((kt_float4){each->place.x, each->place.y, each->depth, occlusion}));
        sum += occlusion;
    }
    return sum;
}

KT_INLINE kt_float4 ssao_pixel(const kt_pixel *px, const uniforms *u, const no_varyings *in) {
    (void)in;
    const kt_texels *image = texels_in(px, KT_SLOT_GEOMETRY, KT_RG32F);
    const geometry own = image ? geometry_near(px, image, 0, 0) : (geometry){0};
    const kt_mask solid = own.depth != 0.0f;
    if (!image || !kt_any_needed(px, solid)) {
        return grey(kt_splat(1.0f));
    }
    const kt_float pixel_size = kt_abs(u->pixel_size.y * spread_at(u, own.depth));
    const kt_float radius = u->radius_in_pixels ? u->radius * pixel_size : kt_splat(u->radius);
    const kt_float reach = u->radius_in_pixels ? kt_splat(u->radius) : u->radius / pixel_size;
    const receiver at = {view_position(u, px->x, px->y, own.depth), own.normal,
                         1.0f / (radius * radius)};
    KT_TAP(px, "ssao.position", at.position);
    KT_TAP(px, "ssao.normal", at.normal);
    KT_TAP(px, "ssao.radius", radius);

    // Beyond the upper limit, every tap is off the largest screen.
    const kt_float sum = sum_taps(px, u, image, &at, kt_clamp(reach, 0.0f, 8.0f * KT_MAX_SIZE));
    const kt_float open = kt_select(solid, kt_sat(1.0f - u->strength * sum / TAP_COUNT), 1.0f);
    KT_TAP(px, "ssao.result", open);
    return grey(open);
}

static const kt_uniform fields[] = {
    KT_UNIFORM(uniforms, centre),       KT_UNIFORM(uniforms, pixel_size),
    KT_UNIFORM(uniforms, orthographic), KT_UNIFORM(uniforms, radius_in_pixels),
    KT_UNIFORM(uniforms, radius),       KT_UNIFORM(uniforms, bias),
    KT_UNIFORM(uniforms, strength),
};

KT_SHADER(kt_shader_ssao, uniforms, no_varyings, screen_vertex, ssao_pixel, KT_DERIVES_NOTHING,
          .name = "ssao", .uniforms = KT_LAYOUT(uniforms, fields));
