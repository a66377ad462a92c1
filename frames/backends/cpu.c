#include "../texels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct cpu_backend {
    kt_context *context;
    uint8_t *pixels;
    size_t size;
    char name[64];
} cpu_backend;

static kt_outcome render_frame(void *state, const kt_frame *frame, kt_error *error) {
    cpu_backend *cpu = state;
    const size_t size = (size_t)frame->width * frame->height * 4;
    if (size != cpu->size) {
        if (!kt_frame_validate(frame, error)) {
            return KT_FAILED;
        }
        free(cpu->pixels);
        cpu->pixels = calloc(size, 1);
        cpu->size = cpu->pixels ? size : 0;
        if (!cpu->pixels) {
            kt_error_set(error, "out of memory for %ux%u pixels", frame->width, frame->height);
            return KT_FAILED;
        }
    }
    const kt_output output = {.pixels = cpu->pixels};
    return kt_render(cpu->context, frame, &output, error) ? KT_RENDERED : KT_FAILED;
}

static bool read_pixels(void *state, uint8_t *pixels, kt_error *error) {
    const cpu_backend *cpu = state;
    if (!cpu->pixels) {
        return KT_FAIL(error, "no frame has been rendered");
    }
    memcpy(pixels, cpu->pixels, cpu->size);
    return true;
}

static bool read_target(void *state, const kt_texture *target, void *texels, kt_error *error) {
    (void)state, (void)error;
    kt_level_pack(target, 0, texels);
    return true;
}

static void close_backend(void *state) {
    cpu_backend *cpu = state;
    free(cpu->pixels);
    free(cpu);
}

bool kt_backend_open_cpu(kt_backend *backend, kt_context *context, kt_error *error) {
    cpu_backend *cpu = calloc(1, sizeof *cpu);
    if (!cpu) {
        return KT_FAIL(error, "out of memory");
    }
    cpu->context = context;
    const uint32_t threads = kt_context_threads(context);
    (void)snprintf(cpu->name, sizeof cpu->name, "%s, %u thread%s",
                   kt_isa_name(kt_context_isa(context)), threads, threads == 1 ? "" : "s");
    *backend = (kt_backend){.name = cpu->name,
                            .state = cpu,
                            .render = render_frame,
                            .read = read_pixels,
                            .close = close_backend,
                            .read_target = read_target,
                            .subpixel_bits = 8,
                            .reference = true};
    return true;
}
