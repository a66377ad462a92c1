// Writes a row's scene and opens it.
#include "rows.h"

#include <karat/game.h>

#include <string.h>
#include <unistd.h>

static const float *vector_at(const kt_stream *stream, uint32_t vertex) {
    const size_t stride = stream->stride ? stream->stride : stream->components * sizeof(float);
    return (const float *)((const char *)stream->data + vertex * stride);
}

// The UVs are a slanted projection, which repeats the texture about twice over the model.
static void print_with_uvs(FILE *file, const kt_mesh *mesh) {
    const kt_mesh_desc *desc = kt_mesh_describe(mesh);
    const kt_box box = kt_mesh_bounds(mesh);
    const double scale = 2 / (double)(box.max.y - box.min.y);
    for (uint32_t vertex = 0; vertex < desc->vertex_count; vertex++) {
        const float *position = vector_at(&desc->attributes[KT_POSITION], vertex);
        const double x = (double)position[0], y = (double)position[1], z = (double)position[2];
        (void)fprintf(file, "v %.9f %.9f %.9f\nvt %.6f %.6f\n", x, y, z, (x + z / 2) * scale,
                      (y + z / 4) * scale);
    }
    for (uint32_t index = 0; index < desc->index_count; index++) {
        (void)fprintf(file, "%s %u/%u%s", index % 3 == 0 ? "f" : "", desc->indices[index] + 1,
                      desc->indices[index] + 1, index % 3 == 2 ? "\n" : "");
    }
}

static bool write_with_uvs(kt_context *context, const char *from, const char *to, kt_error *error) {
    kt_model *model = kt_model_load(context, from, false, error);
    if (!model) {
        return false;
    }
    FILE *file = fopen(to, "w");
    if (file) {
        print_with_uvs(file, model->parts[0].mesh);
    }
    kt_model_free(model);
    return (file && fclose(file) == 0) || KT_FAIL(error, "cannot write %s", to);
}

static bool find_model(const bench_subject *subject, const bench_folders *folders,
                       kt_context *context, bench_path *path, kt_error *error) {
    const bench_path original = bench_join(folders->assets.text, subject->model, "");
    if (access(original.text, R_OK) != 0) {
        return KT_FAIL(error,
                       "%s is absent; set KARAT_ASSETS to a folder that holds the models in "
                       "docs/performance.md",
                       original.text);
    }
    if (!subject->lacks_uvs) {
        *path = original;
        return true;
    }
    *path = bench_join(folders->scratch.text, strrchr(subject->model, '/') + 1, ".obj");
    return access(path->text, R_OK) == 0 ||
           write_with_uvs(context, original.text, path->text, error);
}

static bool write_scene(const bench_row *row, const char *path, kt_error *error) {
    static const char pattern[] = "<pattern kind='bricks' color-a='0.9 0.7 0.5' "
                                  "color-b='0.4 0.3 0.3' variation='0.3' size='512'/>";
    const bench_subject *subject = row->subject;
    FILE *file = fopen(path, "w");
    if (!file) {
        return KT_FAIL(error, "cannot write %s", path);
    }
    (void)fprintf(file, "<scene version='1' background='0.4 0.6 0.9'>%s%s", subject->camera,
                  row->look == LIT ? subject->lights : "");
    if (subject->model) {
        (void)fprintf(file,
                      "<entity name='model'><mesh src='model.obj'/><material shading='unlit'/>%s"
                      "</entity>",
                      subject->lacks_uvs ? pattern : "");
    }
    if (row->print) {
        row->print(file, row->count);
    }
    (void)fputs("</scene>", file);
    return fclose(file) == 0 || KT_FAIL(error, "cannot write %s", path);
}

static bool strip(kt_scene *scene, bench_look look, kt_error *error) {
    bool done = true;
    for (kt_entity *entity = kt_scene_first(scene); entity; entity = kt_entity_next(entity)) {
        kt_entity_remove(entity, KT_COMPONENT_LIGHT);
        kt_entity_remove(entity, KT_COMPONENT_FOG);
        if (look == FLAT) {
            kt_entity_remove(entity, KT_COMPONENT_PATTERN);
        }
        if (done && kt_entity_component(entity, KT_COMPONENT_MESH)) {
            done = kt_entity_set(entity, KT_COMPONENT_MATERIAL, "shading", "unlit", error);
        }
    }
    return done;
}

// The first frame of a new game, without the UI.
static bool write_game(const bench_row *row, kt_context *context, const char *path,
                       kt_error *error) {
    const kt_app_desc desc = {
        context, {1280, 720}, kt_dungeon_mode(), {.seed = row->subject->seed}, .temporary = true};
    kt_app *app = kt_app_create(&desc, error);
    kt_scene *scene = app ? kt_app_scene(app) : NULL;
    const bool written = scene && (row->look == LIT || strip(scene, row->look, error)) &&
                         kt_scene_save(scene, path, error);
    kt_app_destroy(app);
    return written;
}

static bool name_model(kt_scene *scene, const bench_row *row, const bench_path *model,
                       kt_error *error) {
    kt_entity *entity = kt_scene_find(scene, "model", error);
    return entity && kt_entity_set(entity, KT_COMPONENT_MESH, "src", model->text, error) &&
           (row->look != FLAT ||
            (kt_entity_set(entity, KT_COMPONENT_MATERIAL, "texture", "none", error) &&
             kt_entity_set(entity, KT_COMPONENT_MATERIAL, "alpha-cutoff", "0", error)));
}

bool bench_write_row(const bench_row *row, const bench_folders *folders, kt_context *context,
                     bench_path *path, kt_error *error) {
    const bench_subject *subject = row->subject;
    *path = bench_join(folders->scratch.text, row->name, ".xml");
    if (access(path->text, R_OK) == 0) {
        return true;
    }
    if (subject->seed) {
        return write_game(row, context, path->text, error);
    }
    if (!subject->model) {
        return write_scene(row, path->text, error);
    }
    bench_path model;
    if (!find_model(subject, folders, context, &model, error) ||
        (subject->camera && !write_scene(row, path->text, error))) {
        return false;
    }
    kt_scene *scene = kt_scene_open(context, subject->camera ? path->text : model.text, error);
    const bool written = scene && (!subject->camera || name_model(scene, row, &model, error)) &&
                         kt_scene_save(scene, path->text, error);
    kt_scene_destroy(scene);
    return written;
}

kt_scene *bench_open_row(const bench_row *row, const bench_folders *folders, kt_renderer renderer,
                         kt_error *error) {
    kt_overrides *overrides = &renderer.overrides;
    if (row->width) {
        overrides->width = row->width;
        overrides->height = row->height;
    }
    overrides->assignments = row->settings;
    while (row->settings[overrides->assignment_count]) {
        overrides->assignment_count++;
    }
    bench_path path;
    return bench_write_row(row, folders, renderer.context, &path, error)
               ? kt_renderer_open(&renderer, path.text, error)
               : NULL;
}
