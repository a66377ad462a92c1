// A lit, textured ring of 4,096 triangles on a 320x240 RGB565 screen, with no malloc(). It is
// written for the small library (docs/small.md), and prints a checksum of its frames.
#include <karat/raster.h>

#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 240, FRAMES = 60, TEXELS = 128, AROUND = 64, ACROSS = 32 };
enum { VERTICES = (AROUND + 1) * (ACROSS + 1), INDICES = AROUND * ACROSS * 6 };

static _Alignas(64) char heap[1000000];
static size_t heap_used;

void *kt_small_allocate(size_t bytes) {
    if (bytes > sizeof heap - heap_used) {
        return NULL;
    }
    heap_used += bytes;
    return heap + heap_used - bytes;
}

// A steady frame allocates nothing, so this program need not take memory back.
void kt_small_free(void *memory) {
    (void)memory;
}

static kt_mesh *make_ring(kt_error *error) {
    static kt_vec3 positions[VERTICES], normals[VERTICES];
    static kt_vec2 uvs[VERTICES];
    static uint32_t indices[INDICES];
    for (int i = 0; i < VERTICES; i++) {
        const int around = i / (ACROSS + 1), across = i % (ACROSS + 1);
        const float u = (float)around / AROUND, v = (float)across / ACROSS;
        const kt_vec3 spoke = {kt_cos_degrees(360 * u), kt_sin_degrees(360 * u), 0};
        normals[i] = kt_vec3_scale(spoke, kt_cos_degrees(360 * v));
        normals[i].z = kt_sin_degrees(360 * v);
        positions[i] = kt_vec3_add(spoke, kt_vec3_scale(normals[i], 0.45f));
        uvs[i] = (kt_vec2){2 * u, v};
    }
    static const uint32_t square[6] = {0, ACROSS + 1, ACROSS + 2, 0, ACROSS + 2, 1};
    for (uint32_t i = 0; i < INDICES; i++) {
        indices[i] = i / 6 + i / 6 / ACROSS + square[i % 6];
    }
    kt_mesh_desc desc = {.vertex_count = VERTICES, .indices = indices, .index_count = INDICES};
    desc.attributes[KT_POSITION] = (kt_stream){.data = &positions->x, .components = 3};
    desc.attributes[KT_NORMAL] = (kt_stream){.data = &normals->x, .components = 3};
    desc.attributes[KT_UV] = (kt_stream){.data = &uvs->x, .components = 2};
    return kt_mesh_create(&desc, error);
}

static kt_texture *make_checker(kt_error *error) {
    static uint16_t texels[TEXELS * TEXELS];
    for (int i = 0; i < TEXELS * TEXELS; i++) {
        texels[i] = (i / 16 + i / (16 * TEXELS)) % 2 ? 0xF5A5 : 0xFFBC;
    }
    const kt_texture_desc desc = {TEXELS, TEXELS, KT_RGB565, .mips = true, .pixels = texels};
    return kt_texture_create(&desc, error);
}

static bool draw_frame(kt_context *context, const kt_mesh *ring, const kt_texture *checker,
                       float degrees, void *screen, kt_error *error) {
    const kt_mat4 view = kt_mat4_look_at((kt_vec3){0, 0, 4}, (kt_vec3){0}, (kt_vec3){0, 1, 0});
    const kt_mat4 lens = kt_mat4_perspective(45, (float)WIDTH / HEIGHT, 1, 10);
    const kt_light sun = {KT_DIRECTIONAL_LIGHT, {1, 1, 1}, .direction = {0.48f, -0.64f, -0.6f}};
    kt_surface_uniforms surface = kt_surface_uniforms_default();
    surface.world = surface.normal_matrix = kt_mat4_rotation((kt_vec3){0.6f, 1, 0.2f}, degrees);
    surface.shading = KT_LAMBERT;
    surface.ambient = (kt_vec3){0.2f, 0.2f, 0.25f};

    kt_draw draw = {.mesh = ring, .shader = &kt_shader_surface, .uniforms = &surface};
    draw.transform = kt_mat4_mul(kt_mat4_mul(lens, view), surface.world);
    draw.records = &sun;
    draw.record_count = 1;
    draw.cull = KT_CULL_BACK;
    draw.samplers[KT_SLOT_COLOR].texture = checker;
    draw.depth = (kt_depth_state){.test = KT_LESS, .write = true};
    const kt_pass pass = {.clear_depth = 1, .draws = &draw, .draw_count = 1};
    const kt_frame frame = {WIDTH, HEIGHT, .passes = &pass, .pass_count = 1};
    return kt_render(context, &frame, &(kt_output){screen, .format = KT_OUTPUT_RGB565}, error);
}

int main(void) {
    static uint16_t screen[WIDTH * HEIGHT];
    kt_error error;
    kt_context *context = kt_context_create(NULL, &error);
    kt_mesh *ring = make_ring(&error);
    kt_texture *checker = make_checker(&error);
    bool ok = context && ring && checker;
    uint32_t checksum = 0;
    for (int n = 0; ok && n < FRAMES; n++) {
        ok = draw_frame(context, ring, checker, 360.0f / FRAMES * (float)n, screen, &error);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            checksum = checksum * 31 + screen[i];
        }
    }
    if (ok) {
        printf("checksum %08lx\nheap %lu\n", (unsigned long)checksum, (unsigned long)heap_used);
    } else {
        fprintf(stderr, "spin: %s\n", error.message);
    }
    kt_texture_release(checker);
    kt_mesh_release(ring);
    kt_context_destroy(context);
    return ok ? 0 : 1;
}
