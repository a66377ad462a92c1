// Golden images store digests, so these take numbers as little-endian on every machine.
#define XXH_STATIC_LINKING_ONLY
#include "stage.h"

enum { BIG = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

static void reverse_each(uint8_t *to, const uint8_t *from, size_t size, size_t unit) {
    for (size_t at = 0; at < size; at++) {
        to[at] = from[at ^ (unit - 1)];
    }
}

static kt_digest digest_of(const uint8_t *numbers, size_t size, size_t unit) {
    if (!BIG || unit == 1) {
        return XXH3_128bits(numbers, size);
    }
    XXH3_state_t state;
    (void)XXH3_128bits_reset(&state);
    for (size_t at = 0; at < size; at += unit) {
        uint8_t number[sizeof(uint64_t)];
        reverse_each(number, numbers + at, unit, unit);
        (void)XXH3_128bits_update(&state, number, unit);
    }
    return XXH3_128bits_digest(&state);
}

kt_digest kt_digest_add_numbers(kt_digest digest, const void *numbers, size_t size, size_t unit) {
    const kt_digest pair[2] = {digest, digest_of(numbers, size, unit)};
    return digest_of((const uint8_t *)pair, sizeof pair, sizeof digest.low64);
}

kt_digest kt_digest_add(kt_digest digest, const void *data, size_t size) {
    return kt_digest_add_numbers(digest, data, size, 1);
}

uint64_t kt_hash_vector(uint64_t seed, const float *components, uint32_t count) {
    uint8_t reversed[sizeof(kt_vec4)];
    const size_t size = count * sizeof(float);
    if (BIG) {
        reverse_each(reversed, (const uint8_t *)components, size, sizeof(float));
    }
    return XXH3_64bits_withSeed(BIG ? (const void *)reversed : components, size, seed);
}
