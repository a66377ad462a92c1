// How long lightmaps take to bake.
#include "bench.h"

#include <math.h>

enum { RUNS = 2, ROOMS_IN_ROW = 6, ROOM = 10 };

typedef struct subject {
    const char *name;
    int rooms; // 0: Sponza
    const char *shadow;
} subject;

static const subject subjects[] = {{"30 rooms", 30, "none"},
                                   {"300 rooms", 300, "none"},
                                   {"Sponza", 0, "none"},
                                   {"30 rooms, shadows", 30, "hard"},
                                   {"Sponza, shadows", 0, "hard"}};

typedef struct part {
    const char *shape, *scale;
    float x, y, z;
} part;

// A floor, a ceiling, four walls of which two have a doorway, four pillars and some furniture.
static const part room[] = {
    {"plane", "10", 0, 0, 0},
    {"cube", "10 0.2 10", 0, 3.1f, 0},
    {"cube", "10 3 0.2", 0, 1.5f, -4.9f},
    {"cube", "0.2 3 10", -4.9f, 1.5f, 0},
    {"cube", "4 3 0.2", -3, 1.5f, 4.9f},
    {"cube", "4 3 0.2", 3, 1.5f, 4.9f},
    {"cube", "0.2 3 4", 4.9f, 1.5f, -3},
    {"cube", "0.2 3 4", 4.9f, 1.5f, 3},
    {"cylinder", "0.6 3 0.6", -3, 1.5f, -3},
    {"cylinder", "0.6 3 0.6", 3, 1.5f, -3},
    {"cylinder", "0.6 3 0.6", -3, 1.5f, 3},
    {"cylinder", "0.6 3 0.6", 3, 1.5f, 3},
    {"hex-prism", "2 0.8 2", 0, 0.4f, 0},
    {"sphere", "0.8", 0, 1.2f, 0},
    {"cube", "1", -1.5f, 0.5f, -4},
    {"cube", "1", 4, 0.5f, 1.5f},
};

static kt_entity *add_at(kt_scene *scene, float x, float y, float z, kt_error *error) {
    char position[96];
    (void)snprintf(position, sizeof position, "%g %g %g", (double)x, (double)y, (double)z);
    kt_entity *entity = kt_entity_create(scene, NULL, error);
    return entity && kt_entity_set(entity, KT_COMPONENT_TRANSFORM, "position", position, error)
               ? entity
               : NULL;
}

static bool add_lamp(kt_scene *scene, float x, float z, const char *shadow, kt_error *error) {
    kt_entity *lamp = add_at(scene, x, 2.3f, z, error);
    return lamp && kt_entity_set(lamp, KT_COMPONENT_LIGHT, "baked", "true", error) &&
           kt_entity_set(lamp, KT_COMPONENT_LIGHT, "radius", "10", error) &&
           kt_entity_set(lamp, KT_COMPONENT_LIGHT, "shadow", shadow, error);
}

// Three rooms have 20 lights between them.
static bool add_room(kt_scene *scene, int index, const char *shadow, kt_error *error) {
    const int column = index % ROOMS_IN_ROW, row = index / ROOMS_IN_ROW, lamps = index % 3 ? 7 : 6;
    const float x = (float)(column * ROOM), z = (float)(row * ROOM);
    bool added = true;
    for (const part *at = room; added && at < room + sizeof room / sizeof *room; at++) {
        kt_entity *entity = add_at(scene, x + at->x, at->y, z + at->z, error);
        added = entity &&
                kt_entity_set(entity, KT_COMPONENT_TRANSFORM, "scale", at->scale, error) &&
                kt_entity_set(entity, KT_COMPONENT_MESH, "shape", at->shape, error);
    }
    for (int i = 0; added && i < lamps; i++) {
        const float degrees = 360.0f * (float)i / (float)lamps;
        added = add_lamp(scene, x + 3 * kt_cos_degrees(degrees), z + 3 * kt_sin_degrees(degrees),
                         shadow, error);
    }
    return added;
}

static bool add_sponza(kt_scene *scene, const char *path, const char *shadow, kt_error *error) {
    kt_entity *model = kt_entity_create(scene, "model", error);
    bool added = model && kt_entity_set(model, KT_COMPONENT_MESH, "src", path, error);
    for (int i = 0; added && i < 8; i++) {
        added = add_lamp(scene, 3 * (float)i - 11, i % 2 ? 0.5f : -1, shadow, error);
    }
    return added;
}

static void keep_time(void *user, float done) {
    double *ms = user;
    if (done == 0 || done == 1) {
        *ms = kt_now_ms() - *ms;
    }
}

static bool time_bake(kt_context *context, const subject *level, const char *sponza_path,
                      kt_bake_report *report, double *least_ms, kt_error *error) {
    kt_scene *scene = kt_scene_create(context, "level.xml", error);
    kt_entity *camera = scene ? kt_entity_create(scene, "camera", error) : NULL;
    bool done = camera && kt_entity_add(camera, KT_COMPONENT_CAMERA, error) &&
                (level->rooms > 0 || add_sponza(scene, sponza_path, level->shadow, error));
    for (int i = 0; done && i < level->rooms; i++) {
        done = add_room(scene, i, level->shadow, error);
    }
    double ms = 0;
    done = done && kt_scene_bake(scene, keep_time, &ms, report, error);
    *least_ms = fmin(*least_ms, ms);
    kt_scene_destroy(scene);
    return done;
}

bool bench_bake(const bench *self, kt_error *error) {
    const bench_path sponza = bench_join(self->folders.assets.text, BENCH_SPONZA, "");
    kt_context *context = kt_context_create(&self->context, error);
    bool done = context != NULL;
    bench_table("Baking", "Level | Lights | Million texels | Seconds");
    for (size_t i = 0; done && i < sizeof subjects / sizeof *subjects; i++) {
        kt_bake_report report;
        double ms = HUGE_VAL;
        for (int run = 0; done && run < RUNS; run++) {
            done = time_bake(context, &subjects[i], sponza.text, &report, &ms, error);
        }
        if (done) {
            printf("| %s | %u | %.1f | %.2f |\n", subjects[i].name, report.lights,
                   (double)report.texels / 1e6, ms / 1e3);
        }
    }
    kt_context_destroy(context);
    return done;
}
