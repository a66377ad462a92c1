// The text of a replay, which docs/play.md describes.
#include "replay.h"

#include "frames/frames.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MODE_COUNT = 3, FAR = 1 << 20, ALL_ACTIONS = (1 << KT_ACTION_COUNT) - 1 };

static const char *const mode_names[MODE_COUNT] = {"dungeon", "editor", "viewer"};

static const kt_mode *mode_at(int index) {
    return index == 0 ? kt_dungeon_mode() : index == 1 ? kt_editor_mode() : kt_viewer_mode();
}

// Bytes that could split a word are written as %XX.
static void print_escaped(FILE *to, const char *keyword, const void *data, size_t size) {
    const uint8_t *bytes = data;
    (void)fprintf(to, "%s ", keyword);
    for (size_t i = 0; i < size; i++) {
        const bool plain = bytes[i] > ' ' && bytes[i] <= '~' && bytes[i] != '%';
        (void)fprintf(to, plain ? "%c" : "%%%02X", bytes[i]);
    }
    (void)fputc('\n', to);
}

static void print_text(FILE *to, const char *keyword, const char *text) {
    if (*text) {
        print_escaped(to, keyword, text, strlen(text));
    }
}

static void print_run(FILE *to, const kt_tick *tick, uint32_t count) {
    print_text(to, "typed", tick->typed);
    print_text(to, "bind", tick->key);
    if (tick->size.x) {
        (void)fprintf(to, "resize %d %d\n", tick->size.x, tick->size.y);
    }
    (void)fprintf(to, "tick %u %u %u %d %d %d %d\n", count, tick->held, tick->tapped,
                  tick->pointer.x, tick->pointer.y, tick->wheel, tick->gamepad | tick->close << 1);
}

static void print_replay(const void *subject, FILE *to) {
    const kt_replay *replay = subject;
    (void)fprintf(to, "karat-replay %u\nsize %d %d\n", replay->version, replay->size.x,
                  replay->size.y);
    for (int i = 0; i < MODE_COUNT; i++) {
        print_text(to, "mode", replay->start.mode == mode_at(i) ? mode_names[i] : "");
    }
    (void)fprintf(to, "seed %u\ntitle %d\nnext-level %u\n", replay->start.seed, replay->title,
                  replay->next_level);
    print_text(to, "file", replay->start.path);
    if (replay->saved_game.data) {
        print_escaped(to, "saved-game", replay->saved_game.data, replay->saved_game.size);
    }
    kt_settings_print(&replay->settings, "option ", to);
    for (uint32_t i = 0; i < replay->run_count; i++) {
        print_run(to, &replay->runs[i].tick,
                  replay->runs[i].end - (i ? replay->runs[i - 1].end : 0));
    }
    (void)fprintf(to, "end %u\n", kt_replay_length(replay));
}

bool kt_replay_save(const kt_replay *replay, const char *path, kt_error *error) {
    KT_STANDARD_MODE;
    return kt_print_file(path, print_replay, replay, error);
}

// Ends the bytes with a zero, which `capacity` includes. `size` may be NULL.
static bool take_escaped(char **line, char *to, size_t capacity, size_t *size, kt_error *error) {
    size_t count = 0;
    for (const char *from = kt_take_word(line); *from; count++) {
        if (count + 1 == capacity) {
            return KT_FAIL(error, "the text is longer than %zu bytes", count);
        }
        to[count] = *from++;
        if (to[count] == '%') {
            const char digits[] = {from[0], from[0] ? from[1] : '\0', '\0'};
            if (strspn(digits, "0123456789ABCDEFabcdef") < 2) {
                return KT_FAIL(error, "a %% lacks its two hexadecimal digits");
            }
            to[count] = (char)strtol(digits, NULL, 16);
            from += 2;
        }
    }
    to[count] = '\0';
    if (size) {
        *size = count;
    }
    return true;
}

static bool take_unsigned(char **line, int64_t least, int64_t most, uint32_t *value,
                          kt_error *error) {
    int64_t number;
    const bool valid = kt_take_number(line, least, most, &number, error);
    *value = (uint32_t)number;
    return valid;
}

static bool take_point(char **line, int32_t least, int32_t most, kt_point *point, kt_error *error) {
    int64_t x = 0, y = 0;
    const bool valid = kt_take_number(line, least, most, &x, error) &&
                       kt_take_number(line, least, most, &y, error);
    *point = (kt_point){(int32_t)x, (int32_t)y};
    return valid;
}

typedef struct reader {
    kt_replay *replay;
    kt_tick tick; // as far as the lines before its own have described it
    bool ended;
} reader;

static bool take_tick(reader *self, char **line, kt_error *error) {
    kt_tick tick = self->tick;
    uint32_t count, flags;
    int64_t wheel;
    if (!take_unsigned(line, 1, KT_MAX_REPLAY_TICKS, &count, error) ||
        !take_unsigned(line, 0, ALL_ACTIONS, &tick.held, error) ||
        !take_unsigned(line, 0, ALL_ACTIONS, &tick.tapped, error) ||
        !take_point(line, -FAR, FAR, &tick.pointer, error) ||
        !kt_take_number(line, -FAR, FAR, &wheel, error) ||
        !take_unsigned(line, 0, 3, &flags, error)) {
        return false;
    }
    tick.wheel = (int32_t)wheel;
    tick.gamepad = flags & 1;
    tick.close = flags & 2;
    self->tick = (kt_tick){0};
    return kt_replay_append(self->replay, &tick, count, error);
}

static bool take_mode(kt_replay *replay, const char *name, kt_error *error) {
    for (int i = 0; i < MODE_COUNT; i++) {
        if (strcmp(name, mode_names[i]) == 0) {
            replay->start.mode = mode_at(i);
            return true;
        }
    }
    return KT_FAIL(error, "unknown mode \"%.40s\"", name);
}

static bool take_saved_game(kt_bytes *saved, char **line, kt_error *error) {
    const size_t capacity = strlen(*line) + 1;
    free(saved->data);
    saved->data = malloc(capacity);
    return saved->data ? take_escaped(line, (char *)saved->data, capacity, &saved->size, error)
                       : KT_FAIL(error, "out of memory");
}

static bool take_start(kt_replay *replay, const char *keyword, char **line, kt_error *error) {
    if (strcmp(keyword, "size") == 0) {
        return take_point(line, 1, KT_MAX_SIZE, &replay->size, error);
    }
    if (strcmp(keyword, "mode") == 0) {
        return take_mode(replay, kt_take_word(line), error);
    }
    if (strcmp(keyword, "seed") == 0) {
        return take_unsigned(line, 0, UINT32_MAX, &replay->start.seed, error);
    }
    if (strcmp(keyword, "title") == 0) {
        uint32_t title;
        const bool valid = take_unsigned(line, 0, 1, &title, error);
        replay->title = title;
        return valid;
    }
    if (strcmp(keyword, "next-level") == 0) {
        return take_unsigned(line, 1, INT32_MAX, &replay->next_level, error);
    }
    if (strcmp(keyword, "file") == 0) {
        return take_escaped(line, replay->start.path, KT_PATH_BYTES, NULL, error);
    }
    if (strcmp(keyword, "saved-game") == 0) {
        return take_saved_game(&replay->saved_game, line, error);
    }
    return KT_FAIL(error, "unknown keyword \"%.40s\"", keyword);
}

static bool take_values(reader *self, const char *keyword, char **line, kt_error *error) {
    if (strcmp(keyword, "tick") == 0) {
        return take_tick(self, line, error);
    }
    if (strcmp(keyword, "typed") == 0 || strcmp(keyword, "bind") == 0) {
        char *text = *keyword == 't' ? self->tick.typed : self->tick.key;
        return take_escaped(line, text, KT_TYPED_BYTES, NULL, error);
    }
    if (strcmp(keyword, "resize") == 0) {
        return take_point(line, 1, KT_MAX_SIZE, &self->tick.size, error);
    }
    if (strcmp(keyword, "end") == 0) {
        const uint32_t length = kt_replay_length(self->replay);
        uint32_t count;
        self->ended = true;
        return take_unsigned(line, 0, KT_MAX_REPLAY_TICKS, &count, error) &&
               (count == length ||
                KT_FAIL(error, "it should hold %u ticks, but holds %u", count, length));
    }
    return take_start(self->replay, keyword, line, error);
}

static bool take_line(reader *self, char *line, kt_error *error) {
    const char *keyword = kt_take_word(&line);
    if (self->ended) {
        return KT_FAIL(error, "there is text after the end");
    }
    if (strcmp(keyword, "option") == 0) {
        return kt_settings_parse(&self->replay->settings, line, error);
    }
    return take_values(self, keyword, &line, error) &&
           (!*line || KT_FAIL(error, "\"%.40s\" is one value too many", line));
}

static bool take_version(kt_replay *replay, char *line, kt_error *error) {
    uint32_t version;
    if (!line || strcmp(kt_take_word(&line), "karat-replay") != 0 ||
        !take_unsigned(&line, 1, UINT32_MAX, &version, error)) {
        return KT_FAIL(error, "not a replay; those start with \"karat-replay %d\"",
                       KT_REPLAY_VERSION);
    }
    if (version < KT_CLASSIC_REPLAY) {
        return KT_FAIL(error,
                       "a replay of version %u was recorded under older rules; record it again",
                       version);
    }
    replay->version = version;
    return version <= KT_REPLAY_VERSION ||
           KT_FAIL(error, "a replay of version %u needs a newer karat-play", version);
}

// A scene is found where it was recorded, or else beside the replay.
static bool complete(const reader *self, const char *path, kt_error *error) {
    kt_start *start = &self->replay->start;
    char found[KT_PATH_BYTES];
    if (!self->ended) {
        return KT_FAIL(error, "the file is cut short");
    }
    if (!start->mode || !self->replay->size.x) {
        return KT_FAIL(error, "the line \"%s\" is missing", start->mode ? "size" : "mode");
    }
    if (!start->path[0] || (start->mode == kt_dungeon_mode() && !kt_is_level_path(start->path))) {
        return true;
    }
    if (kt_path_is_frame(start->path) && access(start->path, F_OK) == 0) {
        return true; // it may be a folder
    }
    kt_listings listings = {0};
    const bool located = kt_path_locate(&listings, path, start->path, found);
    kt_listings_forget(&listings);
    if (!located) {
        return KT_FAIL(error, "its file \"%.800s\" cannot be found", start->path);
    }
    memcpy(start->path, found, strlen(found) + 1);
    return true;
}

static bool parse(kt_replay *replay, kt_lines *lines, const char *path, kt_error *error) {
    reader self = {.replay = replay};
    if (!take_version(replay, kt_lines_next(lines), error)) {
        return KT_FAIL(error, "%s: %s", path, error->message);
    }
    for (char *line; (line = kt_lines_next(lines));) {
        if (!take_line(&self, line, error)) {
            return KT_FAIL(error, "%s:%u: %s", path, lines->number, error->message);
        }
    }
    return complete(&self, path, error) || KT_FAIL(error, "%s: %s", path, error->message);
}

kt_replay *kt_replay_load(const char *path, kt_error *error) {
    KT_STANDARD_MODE;
    kt_lines lines = {0};
    kt_replay *replay = kt_replay_allocate(error);
    if (replay && !(kt_lines_open(&lines, path, KT_MAX_REPLAY_BYTES, error) &&
                    parse(replay, &lines, path, error))) {
        kt_replay_destroy(replay);
        replay = NULL;
    }
    free(lines.bytes.data);
    return replay;
}
