// Opening, reloading and saving.
#include "document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static const char *extension_of(const char *path) {
    const char *dot = strrchr(kt_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

static bool is_scene_file(const char *path) {
    return strcasecmp(extension_of(path), ".xml") == 0;
}

static bool fits(int length, kt_error *error) {
    return length < KT_PATH_BYTES ||
           KT_FAIL(error, "the path is past the limit of %d bytes", KT_PATH_BYTES - 1);
}

bool kt_document_new_path(const kt_document *document, const char *suffix, char path[KT_PATH_BYTES],
                          kt_error *error) {
    char room[KT_PATH_BYTES];
    const char *like = kt_host_path(document->host, document->path, true, room);
    const int stem = (int)(extension_of(like) - like);
    int length = snprintf(path, KT_PATH_BYTES, "%.*s%s.xml", stem, like, suffix);
    for (int i = 2; length < KT_PATH_BYTES && access(path, F_OK) == 0; i++) {
        length = snprintf(path, KT_PATH_BYTES, "%.*s%s-%d.xml", stem, like, suffix, i);
    }
    return fits(length, error);
}

static bool watch_all(kt_watch *watch, const char *const *paths, kt_error *error) {
    while (*paths && kt_watch_add(watch, *paths, error)) {
        paths++;
    }
    return !*paths;
}

static bool watch_lines(kt_watch *watch, const char *lines, kt_error *error) {
    bool watching = true;
    for (; watching && *lines; lines += strspn(lines, "\n")) {
        char path[KT_PATH_BYTES];
        const size_t length = strcspn(lines, "\n");
        snprintf(path, sizeof path, "%.*s", (int)length, lines);
        watching = kt_watch_add(watch, path, error);
        lines += length;
    }
    return watching;
}

// 0 for a model, and for a file that cannot be read.
static uint64_t content_of(const char *path) {
    kt_bytes bytes = {0};
    const bool read = is_scene_file(path) && kt_file_read(path, KT_MAX_SCENE_BYTES, &bytes, NULL);
    const uint64_t hash = read ? XXH3_64bits(bytes.data, bytes.size) : 0;
    free(bytes.data);
    return hash;
}

static bool watch_file(kt_document *document, kt_error *error) {
    char *folder = kt_path_beside(document->path, ".");
    kt_watch_clear(&document->file);
    kt_watch_clear(&document->folder);
    const bool watching = (folder || KT_FAIL(error, "out of memory")) &&
                          kt_watch_add(&document->file, document->path, error) &&
                          kt_watch_add(&document->folder, folder, error);
    free(folder);
    document->content = content_of(document->path);
    return watching;
}

static bool watch_inputs(kt_document *document, kt_error *error) {
    kt_error why;
    const uint32_t stand_ins = kt_scene_stand_ins(document->scene, &why);
    if (stand_ins) {
        kt_error_set(&document->problem, "%s\nIt shows in magenta until its path is mended.",
                     why.message);
    } else if (document->stand_ins) {
        document->problem.message[0] = '\0';
    }
    document->stand_ins = stand_ins;
    document->incomplete = stand_ins || *kt_scene_missing(document->scene);
    kt_watch_clear(&document->inputs);
    return watch_all(&document->inputs, kt_scene_files(document->scene), error);
}

void kt_document_edited(kt_document *document) {
    const bool outdated = kt_watch_changed(&document->inputs);
    (void)watch_inputs(document, &document->problem);
    document->inputs.stamp += outdated;
}

// A scene that cannot be drawn counts as broken.
static bool can_be_drawn(kt_scene *scene, kt_error *error) {
    const kt_frame *frame = scene ? kt_scene_frame(scene, NULL, error) : NULL;
    return frame && kt_frame_validate(frame, error);
}

// Without a window nobody could mend a path, so there a missing file stays an error.
static bool can_do_with_stand_ins(const kt_document *document, kt_error *error) {
    if (!document->scene || (document->host->replaying && !document->for_editing)) {
        return false;
    }
    kt_scene_allow_stand_ins(document->scene);
    return can_be_drawn(document->scene, error);
}

static bool adopt_scene(kt_document *document, kt_error *error) {
    if (!can_be_drawn(document->scene, error) && !can_do_with_stand_ins(document, error)) {
        return false;
    }
    document->undo = kt_undo_create(document->scene, error);
    return document->undo && watch_inputs(document, error);
}

// The window has room only for the compiler's first error.
static void take_first_error(const char *messages, kt_error *error) {
    const char *line = strstr(messages, "error: ");
    while (line && line > messages && line[-1] != '\n') {
        line--;
    }
    if (line) {
        kt_error_set(error, "%.*s", (int)strcspn(line, "\n"), line);
    }
}

kt_shader_file *kt_load_shaders(kt_context *context, const kt_mode_shaders *shaders,
                                kt_error *error) {
    char *messages = NULL;
    size_t size;
    FILE *stream = open_memstream(&messages, &size);
    if (!stream) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    kt_shader_file *file = kt_shader_file_load(context, shaders->path, stream, error);
    if (kt_text_finish(stream, &messages) && shaders->log) {
        (void)fputs(messages, shaders->log);
    }
    if (messages && !file) {
        take_first_error(messages, error);
    }
    free(messages);
    return file;
}

// From the sources as they are now. Those of an earlier load stay with their document.
static bool build_shaders(kt_document *document, kt_error *error) {
    document->shaders = kt_load_shaders(document->host->context, &document->host->shaders, error);
    return document->shaders &&
           watch_lines(&document->sources, kt_shader_file_inputs(document->shaders), error);
}

kt_renderer kt_document_renderer(const kt_document *document) {
    const kt_host *host = document->host;
    const kt_overrides given = host->shaders.values ? *host->shaders.values : (kt_overrides){0};
    kt_renderer renderer = {.context = host->context,
                            .shaders = kt_shader_file_twins(document->shaders),
                            .shader_list = kt_shader_file_list(document->shaders)};
    if (!document->scene && kt_same_file(document->path, host->first_path)) {
        renderer.overrides = given;
    }
    // The window's size is also a fragment shader's, while the others keep their own.
    const bool is_frag = kt_path_is_frag(document->path);
    renderer.overrides.width = is_frag ? given.width : 0;
    renderer.overrides.height = is_frag ? given.height : 0;
    return renderer;
}

// A few pixels are enough to find most loops without end, before the old picture is given up.
static bool load_frag(kt_document *document, kt_error *error) {
    enum { TRIAL_SIDE = 4 };
    const kt_host *host = document->host;
    const kt_renderer renderer = kt_document_renderer(document);
    document->frag = kt_input_open(&renderer, document->path, error);
    if (!document->frag) {
        return false;
    }
    uint32_t pixels[TRIAL_SIDE * TRIAL_SIDE];
    const kt_frame *whole = kt_input_frame(document->frag, NULL, error);
    const kt_frame_options own = {.width = whole->width, .height = whole->height};
    const kt_frame_options trial = {.width = TRIAL_SIDE, .height = TRIAL_SIDE};
    return kt_render(host->context, kt_input_frame(document->frag, &trial, error),
                     &(kt_output){.pixels = pixels}, error) &&
           kt_input_frame(document->frag, &own, error) &&
           watch_all(&document->inputs, kt_input_files(document->frag), error);
}

static bool is_blank(const char *path) {
    enum { MOST_BLANKS = 256 };
    kt_bytes bytes = {0};
    const bool blank = access(path, F_OK) != 0 ||
                       (kt_file_read(path, MOST_BLANKS, &bytes, NULL) &&
                        strspn((const char *)bytes.data, " \t\r\n\xEF\xBB\xBF") == bytes.size);
    free(bytes.data);
    return blank;
}

static bool read_to_edit(kt_document *document, const kt_shader_list *shaders, kt_error *error) {
    document->scene = kt_scene_create_as(document->host->context, document->base,
                                         &(kt_scene_options){.shaders = shaders}, error);
    return document->scene && (is_blank(document->base) || kt_scene_read(document->scene, error)) &&
           kt_scene_furnish(document->scene, error);
}

// Its buffers are written before its JSON, which is the first of its files.
static bool load_frame(kt_document *document, kt_error *error) {
    if (document->host->shaders.path && !build_shaders(document, error)) {
        return false;
    }
    const kt_renderer renderer = kt_document_renderer(document);
    for (uint32_t i = 0; i < renderer.overrides.replacement_count; i++) {
        const char *file = strchr(renderer.overrides.replacements[i], '=');
        if (file && !kt_watch_add(&document->sources, file + 1, error)) {
            return false;
        }
    }
    document->frag = kt_input_open(&renderer, document->path, error);
    return document->frag &&
           kt_watch_add(&document->inputs, *kt_input_files(document->frag), error);
}

static bool load(kt_document *document, kt_error *error) {
    if (kt_path_is_frame(document->path)) {
        return document->for_editing
                   ? KT_FAIL(error, "%s: a frame can be inspected, but not edited", document->path)
                   : watch_file(document, error) && load_frame(document, error);
    }
    if (kt_path_is_frag(document->path)) {
        return watch_file(document, error) && load_frag(document, error);
    }
    if (!watch_file(document, error) ||
        (document->host->shaders.path && !build_shaders(document, error))) {
        return false;
    }
    const kt_shader_list *shaders =
        document->shaders ? kt_shader_file_list(document->shaders) : NULL;
    if (document->for_editing && is_scene_file(document->base)) {
        return read_to_edit(document, shaders, error) && adopt_scene(document, error);
    }
    document->scene = kt_scene_open_with(document->host->context, document->base, shaders, error);
    return adopt_scene(document, error);
}

static bool start_level(kt_document *document, uint32_t seed, kt_error *error) {
    const char *folder = kt_host_data_folder(document->host, error);
    char path[KT_PATH_BYTES];
    if (!folder ||
        !fits(snprintf(document->path, KT_PATH_BYTES, "%s/level-%u.xml", folder, seed), error) ||
        !kt_document_new_path(document, "", path, error)) {
        return false;
    }
    memcpy(document->path, path, sizeof path);
    memcpy(document->base, path, sizeof path);
    document->scene = kt_level_scene(document->host->context, seed, 0, error);
    return adopt_scene(document, error) && watch_file(document, error);
}

static bool start(kt_document *document, const kt_mode_request *request, const char *recovered,
                  kt_error *error) {
    if (!request->path) {
        return start_level(document, request->seed, error);
    }
    const char *base = recovered ? recovered : request->path;
    return fits(snprintf(document->path, KT_PATH_BYTES, "%s", request->path), error) &&
           fits(snprintf(document->base, KT_PATH_BYTES, "%s", base), error) &&
           load(document, error);
}

bool kt_document_open(kt_document *document, kt_host *host, const kt_mode_request *request,
                      kt_error *error) {
    *document = (kt_document){.host = host};
    return start(document, request, NULL, error);
}

static bool is_newer(const char *path, const char *than) {
    struct stat a, b;
    return stat(path, &a) == 0 && stat(than, &b) == 0 &&
           (a.st_mtim.tv_sec != b.st_mtim.tv_sec ? a.st_mtim.tv_sec > b.st_mtim.tv_sec
                                                 : a.st_mtim.tv_nsec > b.st_mtim.tv_nsec);
}

bool kt_document_edit(kt_document *document, kt_host *host, const kt_mode_request *request,
                      const char *recovered, kt_error *error) {
    *document = (kt_document){.host = host,
                              .saved_version = recovered ? UINT64_MAX : 0,
                              .for_editing = true,
                              .unread = recovered && is_newer(request->path, recovered)};
    return start(document, request, recovered, error);
}

void kt_document_close(kt_document *document) {
    kt_undo_destroy(document->undo);
    kt_scene_destroy(document->scene);
    kt_input_close(document->frag);
    kt_shader_file_close(document->shaders);
    kt_watch_clear(&document->sources);
    kt_watch_clear(&document->file);
    kt_watch_clear(&document->inputs);
    kt_watch_clear(&document->folder);
}

const kt_frame *kt_document_frame(const kt_document *document, const kt_frame_options *options,
                                  kt_error *error) {
    return document->frag ? kt_input_frame(document->frag, options, error)
                          : kt_scene_frame(document->scene, options, error);
}

bool kt_document_unsaved(const kt_document *document) {
    return document->undo && kt_undo_version(document->undo) != document->saved_version;
}

static bool fail_to_reload(kt_document *document) {
    document->incomplete = true;
    document->host->notice_ticks = 0; // it may tell of the reload before
    kt_host_stay_awake(document->host);
    return false;
}

static bool announce_reload(kt_document *document, const char *what) {
    if (!document->stand_ins) {
        document->problem.message[0] = '\0';
    }
    kt_host_redraw(document->host);
    kt_host_notify(document->host, "Reloaded %s", what);
    return true;
}

static bool reload(kt_document *document) {
    kt_watch_accept(&document->file);
    kt_watch_accept(&document->inputs);
    kt_watch_accept(&document->sources);
    kt_watch_accept(&document->folder);
    // A file that is gone or empty is being written, and is no new scene.
    kt_document fresh = {.host = document->host,
                         .for_editing = document->for_editing && !is_blank(document->path)};
    const kt_mode_request request = {.path = document->path};
    if (!start(&fresh, &request, NULL, &document->problem) ||
        (fresh.stand_ins > document->stand_ins &&
         kt_scene_stand_ins(fresh.scene, &document->problem))) {
        kt_document_close(&fresh);
        document->unread = true;
        return fail_to_reload(document);
    }
    // An input that was written during the load may have been read before that.
    fresh.inputs.stamp += kt_watch_changed(&document->inputs);
    fresh.sources.stamp += kt_watch_changed(&document->sources);
    kt_document_close(document);
    *document = fresh;
    return announce_reload(document, kt_base_name(document->path));
}

// Keeps the scene, with its edits and their history.
static bool reload_files(kt_document *document) {
    kt_watch_accept(&document->inputs);
    kt_watch_accept(&document->folder);
    if (!kt_scene_reload_files(document->scene, &document->problem)) {
        return fail_to_reload(document);
    }
    kt_document_edited(document);
    return announce_reload(document, "the models and textures");
}

static size_t count_shader_values(const kt_scene *scene) {
    size_t count = 0;
    for (const kt_entity *entity = kt_scene_first(scene); entity; entity = kt_entity_next(entity)) {
        const kt_component *shader = kt_entity_component(entity, KT_COMPONENT_SHADER);
        const kt_component_type *type = shader ? kt_component_describe(shader) : NULL;
        for (uint32_t i = 0; type && i < type->property_count; i++) {
            count += kt_property_is_set(shader, &type->properties[i]);
        }
    }
    return count;
}

// Keeps the scene with its models and lightmaps, unless the new shaders do not fit its values.
static bool reload_shaders(kt_document *document) {
    kt_watch_accept(&document->sources);
    kt_watch_accept(&document->folder);
    kt_document spare = {.host = document->host};
    const size_t values = count_shader_values(document->scene);
    bool kept;
    if (!build_shaders(&spare, &document->problem) ||
        !kt_undo_use_shaders(document->undo, kt_shader_file_list(spare.shaders), &kept,
                             &document->problem)) {
        kt_document_close(&spare);
        return fail_to_reload(document);
    }
    spare.sources.stamp += kt_watch_changed(&document->sources);
    kt_document old = {.shaders = document->shaders, .sources = document->sources};
    document->shaders = spare.shaders;
    document->sources = spare.sources;
    document->saved_version = kt_undo_version(document->undo);
    kt_document_close(&old);
    if (count_shader_values(document->scene) == values && can_be_drawn(document->scene, NULL)) {
        kt_document_edited(document);
        return announce_reload(document,
                               kept ? "the shaders"
                                    : "the shaders, whose new uniforms end the steps to undo");
    }
    (void)reload(document);
    return true;
}

static bool is_rewritten(kt_document *document) {
    if (!kt_watch_changed(&document->file)) {
        return false;
    }
    const kt_watch seen = document->file;
    kt_watch_accept(&document->file);
    const bool same = document->content && document->content == content_of(document->path);
    // Forgetting what it held spares reading it at each look.
    document->content = same ? document->content : 0;
    document->file = same ? document->file : seen;
    return !same;
}

// The scene around a model is arranged anew for each version of it, until someone has edited it.
static bool keeps_scene(const kt_document *document) {
    return is_scene_file(document->path) ? !document->unread || kt_document_unsaved(document)
                                         : document->undo && kt_undo_has_steps(document->undo);
}

// After a failure it tries both, so that the success of one does not hide the other's message.
static bool reload_parts(kt_document *document, bool code, bool files) {
    code = document->shaders && (code || document->incomplete);
    files |= document->incomplete;
    if (files) {
        kt_watch_accept(&document->inputs);
    }
    if (code && !reload_shaders(document)) {
        return false;
    }
    return (files && reload_files(document)) || code;
}

bool kt_document_poll(kt_document *document) {
    if (!is_scene_file(document->path) && keeps_scene(document)) {
        kt_watch_accept(&document->file); // it is among the inputs
    }
    const bool rewritten = is_rewritten(document), recoded = kt_watch_changed(&document->sources);
    const bool may_help = document->incomplete && kt_watch_changed(&document->folder);
    const bool is_stale = may_help || kt_watch_changed(&document->inputs);
    if (!rewritten && !recoded && !is_stale) {
        return false;
    }
    if (!kt_document_unsaved(document)) {
        if (rewritten || !keeps_scene(document)) {
            const bool only_code = document->scene && !rewritten && !is_stale && !document->unread;
            return only_code ? reload_shaders(document) : reload(document);
        }
        return reload_parts(document, recoded, is_stale);
    }
    if (is_stale) {
        return reload_files(document);
    }
    const kt_error before = document->problem;
    kt_error_set(&document->problem,
                 rewritten ? "%s has changed on disk. Your edits stay, and saving keeps the other "
                             "version beside it."
                           : "A shader of %s has changed. It shows once you save.",
                 kt_base_name(document->path));
    if (strcmp(before.message, document->problem.message) != 0) {
        kt_host_stay_awake(document->host);
    }
    return false;
}

static bool keep_other_version(kt_document *document, char copy[KT_PATH_BYTES], kt_error *error) {
    if (!(document->unread || is_rewritten(document)) || access(document->path, F_OK) != 0) {
        return true;
    }
    kt_bytes bytes = {0};
    const bool kept = kt_document_new_path(document, "-other", copy, error) &&
                      kt_file_read(document->path, KT_MAX_SCENE_BYTES, &bytes, error) &&
                      kt_file_write(copy, bytes.data, bytes.size, error);
    free(bytes.data);
    return kept;
}

static bool write_to(kt_document *document, const char *path, const char *copy, kt_error *error) {
    if (!kt_scene_save(document->scene, path, error)) {
        return false;
    }
    (void)snprintf(document->path, KT_PATH_BYTES, "%s", path);
    document->saved_version = kt_undo_version(document->undo);
    document->problem.message[0] = '\0';
    document->unread = false;
    kt_host_notify(document->host, "Saved %s%s%s", kt_base_name(path),
                   *copy ? ", and the other version as " : "", kt_base_name(copy));
    kt_document_edited(document);
    return watch_file(document, error);
}

bool kt_document_save(kt_document *document, kt_error *error) {
    char path[KT_PATH_BYTES], copy[KT_PATH_BYTES] = "";
    char room[KT_PATH_BYTES];
    snprintf(path, sizeof path, "%s", kt_host_path(document->host, document->path, true, room));
    return (is_scene_file(path) ? keep_other_version(document, copy, error)
                                : kt_document_new_path(document, "", path, error)) &&
           write_to(document, path, copy, error);
}

bool kt_document_save_as(kt_document *document, const char *path, kt_error *error) {
    char room[KT_PATH_BYTES];
    return write_to(document, kt_host_path(document->host, path, true, room), "", error);
}

void kt_document_show(const kt_document *document, kt_ui *ui, kt_rect rect, kt_ink ink,
                      const char *message) {
    const size_t folder = (size_t)kt_folder_length(document->path), base = strlen(document->base);
    const bool moved = base && strcmp(document->base, document->path) != 0;
    if (moved && strncmp(message, document->base, base) == 0) {
        message += base + strspn(message + base, ":0123456789 "); // that file's line says nothing
    }
    char text[sizeof document->problem.message];
    size_t length = 0;
    for (const char *at = message; *at && length < sizeof text - 1;) {
        const bool starts_word = at == message || at[-1] == ' ';
        const bool skipped = folder && starts_word && strncmp(at, document->path, folder) == 0;
        text[length] = *at;
        length += !skipped;
        at += skipped ? folder : 1;
    }
    if (length) {
        kt_ui_begin(ui, "note", NULL, rect, KT_PANEL_FIT);
        kt_ui_label(ui, ink, "%.*s", (int)length, text);
        kt_ui_end(ui);
    }
}
