// What the app calls.
#include "dungeon.h"

#include <stdlib.h>
#include <string.h>

static void destroy(void *self) {
    kt_dungeon *dungeon = self;
    kt_scene_destroy(dungeon->scenery.scene);
    kt_shader_file_close(dungeon->shaders);
    free(dungeon);
}

static bool open_level(kt_dungeon *dungeon, const char *path, kt_error *error) {
    const kt_host *host = dungeon->host;
    if (host->shaders.path && !(dungeon->shaders = kt_shader_file_load(
                                    host->context, host->shaders.path, host->shaders.log, error))) {
        return false;
    }
    kt_scene *scene =
        kt_scene_open_with(host->context, path,
                           dungeon->shaders ? kt_shader_file_list(dungeon->shaders) : NULL, error);
    kt_entity *culprit;
    if (scene && !kt_scenery_read(&dungeon->scenery, scene, &dungeon->quest, &culprit, error)) {
        return KT_FAIL(error, "%s: %s", kt_base_name(path), error->message);
    }
    return scene && kt_show_edited_level(dungeon, error);
}

static bool open_dungeon(kt_dungeon *dungeon, const kt_mode_request *request, kt_error *error) {
    kt_quest_begin(&dungeon->quest, request->seed, 0);
    return (!request->path || kt_quest_load(&dungeon->quest, request->path, error)) &&
           kt_show_level(dungeon, error);
}

static void *create(kt_host *host, const kt_mode_request *request, kt_error *error) {
    kt_dungeon *dungeon = calloc(1, sizeof *dungeon);
    if (!dungeon) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    dungeon->host = host;
    dungeon->effects = (kt_effects){.cel = true, .shadows = true, .msaa = 1};
    dungeon->lens = kt_lens_at((kt_vec3){0, 0, 0});
    dungeon->edited = request->path && kt_is_level_path(request->path);
    if (!(dungeon->edited ? open_level(dungeon, request->path, error)
                          : open_dungeon(dungeon, request, error))) {
        destroy(dungeon);
        return NULL;
    }
    dungeon->saved = dungeon->quest;
    return dungeon;
}

static bool tick(void *self, const kt_controls *controls, kt_error *error) {
    kt_cursor_tick(self, controls);
    return kt_show_tick(self, error);
}

static bool describe(void *self, kt_ui *ui, kt_error *error) {
    (void)error;
    kt_hud(self, ui);
    return true;
}

static kt_scene *scene(void *self) {
    return ((kt_dungeon *)self)->scenery.scene;
}

static bool set_effects(void *self, const kt_effects *effects, kt_error *error) {
    kt_dungeon *dungeon = self;
    dungeon->effects = *effects;
    kt_host_redraw(dungeon->host);
    return kt_show_effects(dungeon, error);
}

static bool unsaved(const void *self) {
    const kt_dungeon *dungeon = self;
    return !dungeon->edited && dungeon->quest.phase < KT_WON &&
           memcmp(&dungeon->quest, &dungeon->saved, sizeof dungeon->quest) != 0;
}

static bool save(void *self, const char *path, kt_error *error) {
    kt_dungeon *dungeon = self;
    if (dungeon->edited) {
        return KT_FAIL(error, "a level from the editor is played without saving");
    }
    if (dungeon->quest.phase >= KT_WON) {
        return KT_FAIL(error, "the game is over, so the last saved game is kept");
    }
    if (!kt_quest_save(&dungeon->quest, path, error)) {
        return false;
    }
    dungeon->saved = dungeon->quest;
    return true;
}

// A fresh scene, which has neither the fog nor the cursor.
static bool export_scene(void *self, const char *path, kt_error *error) {
    kt_dungeon copy = *(const kt_dungeon *)self;
    const bool written =
        kt_scenery_create(&copy.scenery, copy.host->context, &copy.quest, &copy.lens, error) &&
        kt_show_effects(&copy, error) && kt_scene_save(copy.scenery.scene, path, error);
    kt_scene_destroy(copy.scenery.scene);
    return written;
}

const kt_mode *kt_dungeon_mode(void) {
    static const kt_mode mode = {.create = create,
                                 .destroy = destroy,
                                 .tick = tick,
                                 .ui = describe,
                                 .scene = scene,
                                 .set_effects = set_effects,
                                 .unsaved = unsaved,
                                 .save = save,
                                 .export_scene = export_scene,
                                 .way_back = "Back to the game",
                                 .scales = true};
    return &mode;
}
