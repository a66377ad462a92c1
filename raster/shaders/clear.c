// One colour for every target, which may be the bits of integers.
#include <karat/shader.h>

typedef struct uniforms {
    uint32_t bits[4];
} uniforms;

typedef struct varyings {
    kt_float unused;
} varyings;

KT_INLINE void vertex(const kt_vertex *in, const uniforms *u, varyings *out) {
    (void)in, (void)u, (void)out;
}

KT_INLINE kt_float4 pixel(const kt_pixel *px, const uniforms *u, const varyings *in) {
    (void)px, (void)in;
    const kt_uint zero = {0};
    return (kt_float4){(kt_float)(zero + u->bits[0]), (kt_float)(zero + u->bits[1]),
                       (kt_float)(zero + u->bits[2]), (kt_float)(zero + u->bits[3])};
}

static const kt_uniform fields[] = {{"bits", KT_UNIFORM_UVEC4, 0, 1}};

KT_SHADER(kt_shader_clear, uniforms, varyings, vertex, pixel, KT_DERIVES_NOTHING, .name = "clear",
          .uniforms = KT_LAYOUT(uniforms, fields), .broadcasts = true);
