// Tries a fix on a loaded frame: another text for a shader, or another value for a uniform.
#include "../frag/frag.h"
#include "reader.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_BYTES = 256 };

typedef struct editor {
    kt_frame_reader reader;
    const kt_overrides *overrides;
    kt_array draws;      // of kt_draw *: all that have GLSL
    kt_context *context; // once a vertex shader has to run
} editor;

// Returns what follows the first `=`, or NULL.
static const char *split(const char *setting, char name[NAME_BYTES]) {
    const size_t length = strcspn(setting, "=");
    (void)snprintf(name, NAME_BYTES, "%.*s", (int)length, setting);
    return length > 0 && setting[length] && setting[length + 1] ? setting + length + 1 : NULL;
}

static bool refuse_name(editor *self, const char *kind, const char *name, kt_array names) {
    const char *nearest = kt_nearest_name(name, names.items, names.count);
    free(names.items);
    return nearest
               ? KT_REFUSE(&self->reader, NULL, "there is no %s \"%s\"; did you mean \"%s\"?", kind,
                           name, nearest)
               : KT_REFUSE(&self->reader, NULL, "there is no %s \"%s\", nor any other", kind, name);
}

static void offer_name(kt_array *names, const char *name) {
    const char **slot = name ? KT_PUSH(names, const char *, NULL) : NULL;
    if (slot) {
        *slot = name;
    }
}

// --- Uniforms ------------------------------------------------------------------------------------

// The driver's warning that it was never set no longer holds.
static bool drop_warning(editor *self, const kt_draw *draw, const kt_glsl_uniform *uniform) {
    const char *line = draw->extras ? draw->extras->warnings : NULL;
    char *kept = line ? kt_read_allocate(&self->reader, NULL, strlen(line) + 1) : NULL;
    if (!kept) {
        return !line;
    }
    ((kt_draw_extras *)draw->extras)->warnings = kept;
    char words[2 * NAME_BYTES];
    (void)snprintf(words, sizeof words, "the uniform %s%s of ", uniform->name,
                   uniform->array_stride ? "[0]" : "");
    for (; *line; line += kt_line_bytes(line)) {
        const char *found = strstr(line, words);
        if (!found || found >= line + kt_line_bytes(line)) {
            kept = stpncpy(kept, line, kt_line_bytes(line));
        }
    }
    return true;
}

static bool set_uniform(editor *self, const char *setting) {
    char name[NAME_BYTES];
    const char *value = split(setting, name);
    if (!value) {
        return KT_REFUSE(&self->reader, NULL, "\"%s\" is not NAME=VALUE", setting);
    }
    bool is_found = false;
    for (uint32_t index = 0; index < self->draws.count; index++) {
        const kt_draw *draw = ((kt_draw **)self->draws.items)[index];
        const kt_glsl_uniform *uniform = kt_glsl_find(kt_glsl_program_of(draw->shader), name);
        kt_error cause;
        if (uniform && !kt_parse_uniform((void *)draw->uniforms, uniform, value, &cause)) {
            return KT_REFUSE(&self->reader, NULL, "%s", cause.message);
        }
        if (uniform && !drop_warning(self, draw, uniform)) {
            return false;
        }
        is_found |= uniform != NULL;
    }
    kt_read_hash(&self->reader, setting, strlen(setting));
    kt_array names = {0};
    for (size_t index = 0; !is_found && index < self->reader.file->program_count; index++) {
        const kt_glsl_interface *has = kt_glsl_describe(self->reader.file->programs[index]);
        for (uint32_t uniform = 0; uniform < has->uniform_count; uniform++) {
            offer_name(&names, has->uniforms[uniform].name);
        }
    }
    return is_found || refuse_name(self, "uniform", name, names);
}

static bool is_given(const editor *self, const char *uniform) {
    bool given = false;
    for (uint32_t index = 0; index < self->overrides->uniform_count; index++) {
        char name[NAME_BYTES];
        given |= split(self->overrides->uniforms[index], name) && strcmp(name, uniform) == 0;
    }
    return given;
}

// --- Shaders -------------------------------------------------------------------------------------

// A program's texts as they are being edited.
typedef struct draft {
    kt_glsl_desc desc;
    bool is_edited;
} draft;

enum { SOURCES = 3 };

static kt_glsl_source *source_of(kt_glsl_desc *desc, size_t number) {
    return number == 0 ? &desc->vertex : number == 1 ? &desc->fragment : &desc->partner;
}

static const char *read_replacement(editor *self, const char *path, size_t *size) {
    kt_bytes bytes = {0};
    char *kept = kt_read_note_path(&self->reader, NULL, strdup(path)) &&
                         kt_file_read(path, KT_GLSL_MAX_BYTES, &bytes, self->reader.error) &&
                         kt_text_decode(&bytes, path, self->reader.error)
                     ? kt_read_allocate(&self->reader, NULL, bytes.size + 1)
                     : NULL;
    if (kept) {
        kt_read_hash(&self->reader, memcpy(kept, bytes.data, bytes.size), *size = bytes.size);
    }
    free(bytes.data);
    return kept;
}

// Every shader with that name gets the file.
static bool replace_source(editor *self, draft *drafts, const char *setting) {
    const kt_frame_file *file = self->reader.file;
    char name[NAME_BYTES];
    const char *path = split(setting, name);
    if (!path) {
        return KT_REFUSE(&self->reader, NULL,
                         "\"%s\" is not SHADER=FILE, such as shader2.frag=fixed.frag", setting);
    }
    size_t size = 0;
    const char *text = read_replacement(self, path, &size);
    kt_read_hash(&self->reader, name, strlen(name));
    kt_array names = {0};
    bool is_found = false;
    for (size_t at = 0; text && at < SOURCES * file->program_count; at++) {
        kt_glsl_desc original = *kt_glsl_desc_of(file->programs[at / SOURCES]);
        const kt_glsl_source *old = source_of(&original, at % SOURCES);
        offer_name(&names, old->data ? old->name : NULL);
        if (old->data && old->name && strcmp(old->name, name) == 0) {
            kt_glsl_source *source = source_of(&drafts[at / SOURCES].desc, at % SOURCES);
            *source = (kt_glsl_source){path,
                                       text,
                                       size,
                                       old->version,
                                       old->prologue,
                                       old->epilogue,
                                       .includes = old->includes};
            is_found = drafts[at / SOURCES].is_edited = true;
        }
    }
    if (text && !is_found) {
        return refuse_name(self, "shader", name, names);
    }
    free(names.items);
    return is_found;
}

// What has no layout() is numbered by its first use, which an edit may change.
static bool pin_numbers(editor *self, const kt_glsl_interface *has, kt_glsl_desc *desc) {
    kt_glsl_binding *slots = kt_read_allocate(
        &self->reader, NULL, (has->sampler_count + has->attribute_count + 2) * sizeof *slots);
    char(*names)[NAME_BYTES] =
        kt_read_allocate(&self->reader, NULL, (uint64_t)has->attribute_count * NAME_BYTES);
    if (!slots || !names) {
        return false;
    }
    desc->samplers = slots;
    for (uint32_t index = 0; index < has->sampler_count; index++) {
        const kt_glsl_sampler *own = &has->samplers[index];
        if (own->slot >= 0) {
            *slots++ = (kt_glsl_binding){own->name, (uint32_t)own->slot};
        }
    }
    desc->attributes = ++slots;
    for (uint32_t index = 0; index < has->attribute_count; index++) {
        const kt_glsl_port *own = &has->attributes[index];
        // A matrix is bound by its first column, which comes first.
        (void)snprintf(names[index], NAME_BYTES, "%.*s", (int)strcspn(own->name, "["), own->name);
        if (index == 0 || strcmp(names[index], names[index - 1]) != 0) {
            *slots++ = (kt_glsl_binding){names[index], own->location};
        }
    }
    return true;
}

// A frame holds only what its shaders read.
static bool has_inputs(editor *self, const kt_glsl_program *old, const kt_glsl_program *fresh) {
    const kt_glsl_interface *had = kt_glsl_describe(old), *has = kt_glsl_describe(fresh);
    uint64_t slots = 0, locations = 0;
    for (uint32_t index = 0; index < had->sampler_count; index++) {
        slots |= had->samplers[index].slot < 0 ? 0 : (uint64_t)1 << had->samplers[index].slot;
    }
    for (uint32_t index = 0; index < had->attribute_count; index++) {
        locations |= (uint64_t)1 << had->attributes[index].location;
    }
    const char *lack = NULL;
    for (uint32_t index = 0; index < has->sampler_count; index++) {
        const kt_glsl_sampler *own = &has->samplers[index];
        lack = own->slot < 0 || slots >> own->slot & 1 ? lack : own->name;
    }
    for (uint32_t index = 0; index < has->attribute_count; index++) {
        lack =
            locations >> has->attributes[index].location & 1 ? lack : has->attributes[index].name;
    }
    if (has->geometry.input_corners != had->geometry.input_corners) {
        return KT_REFUSE(&self->reader, NULL, "the new geometry shader takes other primitives");
    }
    if (lack) {
        return KT_REFUSE(
            &self->reader, NULL,
            "the new shader reads %s, which the old one did not, so the frame lacks it", lack);
    }
    for (uint32_t index = 0; index < has->uniform_count; index++) {
        const kt_glsl_uniform *own = &has->uniforms[index], *before = kt_glsl_find(old, own->name);
        if (own->used &&
            !(before && before->type == own->type && (before->used || before->block >= 0)) &&
            !is_given(self, own->name)) {
            return KT_REFUSE(
                &self->reader, NULL,
                "the frame has no value for the new shader's uniform %s; give it --uniform %s=...",
                own->name, own->name);
        }
    }
    return true;
}

static bool carry_uniforms(editor *self, kt_draw *draw, const kt_glsl_program *fresh) {
    const kt_glsl_program *old = kt_glsl_program_of(draw->shader);
    const kt_glsl_interface *had = kt_glsl_describe(old), *has = kt_glsl_describe(fresh);
    char *values = kt_read_allocate(&self->reader, NULL, has->size);
    void *numbers = malloc((size_t)had->size + 1);
    const bool has_room = values && (numbers || KT_REFUSE(&self->reader, NULL, "out of memory"));
    if (has_room && has->size > 0) {
        memcpy(values, has->defaults, has->size);
    }
    for (uint32_t index = 0; has_room && index < has->uniform_count; index++) {
        const kt_glsl_uniform *own = &has->uniforms[index], *before = kt_glsl_find(old, own->name);
        if (before && before->type == own->type) {
            kt_glsl_get(draw->uniforms, before, numbers);
            kt_glsl_set(values, own, numbers, before->count);
        }
    }
    for (uint32_t at = 0; has_room && at < has->sampler_count * had->sampler_count; at++) {
        const kt_glsl_sampler *own = &has->samplers[at / had->sampler_count],
                              *before = &had->samplers[at % had->sampler_count];
        if (own->view == KT_GLSL_BUFFER && before->view == KT_GLSL_BUFFER &&
            own->slot == before->slot) {
            memcpy(values + own->offset, (const char *)draw->uniforms + before->offset,
                   sizeof(int32_t));
        }
    }
    free(numbers);
    draw->shader = kt_glsl_shader(fresh);
    draw->uniforms = values;
    return has_room;
}

static bool compile_again(editor *self, kt_glsl_program **program, kt_glsl_desc desc) {
    kt_glsl_program *old = *program;
    kt_glsl_program *fresh = pin_numbers(self, kt_glsl_describe(old), &desc)
                                 ? kt_glsl_compile(&desc, self->reader.error)
                                 : NULL;
    bool done = fresh && has_inputs(self, old, fresh);
    for (uint32_t index = 0; done && index < self->draws.count; index++) {
        kt_draw *draw = ((kt_draw **)self->draws.items)[index];
        done = draw->shader != kt_glsl_shader(old) || carry_uniforms(self, draw, fresh);
    }
    *program = done ? fresh : old;
    kt_glsl_destroy(done ? old : fresh);
    return done;
}

static bool replace_shaders(editor *self) {
    const kt_frame_file *file = self->reader.file;
    draft *drafts = kt_read_allocate(&self->reader, NULL, file->program_count * sizeof *drafts);
    bool done = drafts;
    for (size_t index = 0; done && index < file->program_count; index++) {
        drafts[index].desc = *kt_glsl_desc_of(file->programs[index]);
    }
    for (uint32_t index = 0; done && index < self->overrides->replacement_count; index++) {
        done = replace_source(self, drafts, self->overrides->replacements[index]);
    }
    for (size_t index = 0; done && index < file->program_count; index++) {
        done = !drafts[index].is_edited ||
               compile_again(self, &file->programs[index], drafts[index].desc);
    }
    return done;
}

// --- Geometry shaders ----------------------------------------------------------------------------

// The frame holds what a vertex shader gave a geometry shader, so that is worked out again. Before
// the edits, this shows that the frame as it starts has all that the vertex shader reads.
static bool feed_again(editor *self, kt_draw first, kt_draw *second, bool is_edited) {
    const kt_glsl_halves halves =
        kt_glsl_join_halves(kt_glsl_program_of(second->shader), first.streams);
    const size_t size = (size_t)halves.record_bytes;
    kt_streams *streams = kt_read_allocate(&self->reader, NULL, sizeof *streams);
    void *records = streams ? kt_read_allocate(&self->reader, NULL, halves.record_bytes) : NULL;
    const kt_draw_extras extras = {.only_vertices = true,
                                   .feedback = {{records, size, 0, halves.numbers}}};
    first.extras = &extras;
    const kt_pass pass = kt_glsl_vertex_pass(&first);
    kt_error *error = self->reader.error;
    if (!records ||
        !(self->context ||
          (self->context = kt_context_create(&(kt_context_desc){.threads = 1}, error))) ||
        !kt_render(self->context, &(kt_frame){.passes = &pass, .pass_count = 1}, NULL, error)) {
        return false;
    }
    if (!is_edited) {
        return ((size_t)second->shader->record.size * second->record_count == size &&
                (size == 0 || memcmp(records, second->records, size) == 0)) ||
               KT_REFUSE(&self->reader, NULL,
                         "it cannot be edited, since the vertex shader before the geometry shader "
                         "of \"%s\" reads what an earlier pass draws",
                         second->name ? second->name : "a draw");
    }
    *streams = halves.streams;
    second->streams = streams;
    second->records = records;
    second->record_count = streams->instance_count;
    return true;
}

static bool feed_geometry(editor *self, bool is_edited) {
    kt_draw **draws = self->draws.items;
    bool fed = true;
    for (uint32_t index = 0; fed && index < self->draws.count; index++) {
        if (kt_glsl_is_half(draws[index], KT_GLSL_SECOND_HALF)) {
            fed =
                index > 0 && kt_glsl_is_half(draws[index - 1], KT_GLSL_FIRST_HALF)
                    ? feed_again(self, *draws[index - 1], draws[index], is_edited)
                    : KT_REFUSE(&self->reader, NULL,
                                "it cannot be edited, since it lacks a geometry shader's vertices");
        }
    }
    return fed;
}

// --- The whole frame -----------------------------------------------------------------------------

// The file owns its draws.
static bool list_draws(editor *self) {
    const kt_frame *frame = &self->reader.file->frame;
    for (const kt_pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        for (uint32_t at = 0; at < pass->draw_count; at++) {
            const kt_draw *draw = &pass->draws[at];
            if (!draw->shader || !kt_glsl_program_of(draw->shader)) {
                continue;
            }
            const kt_draw **slot = KT_PUSH(&self->draws, const kt_draw *, self->reader.error);
            if (!slot) {
                return false;
            }
            *slot = draw;
        }
    }
    return true;
}

bool kt_frame_file_edit(kt_frame_file *file, const kt_overrides *overrides, kt_error *error) {
    KT_STANDARD_MODE;
    if (overrides->replacement_count == 0 && overrides->uniform_count == 0) {
        return true;
    }
    editor self = {{.file = file, .path = file->paths[0], .error = error}, .overrides = overrides};
    bool done = list_draws(&self) && feed_geometry(&self, false) && replace_shaders(&self);
    for (uint32_t index = 0; done && index < overrides->uniform_count; index++) {
        done = set_uniform(&self, overrides->uniforms[index]);
    }
    done = done && feed_geometry(&self, true);
    kt_context_destroy(self.context);
    free(self.draws.items);
    kt_error cause;
    return done && (kt_frame_validate(&file->frame, &cause) ||
                    KT_REFUSE(&self.reader, NULL, "%s", cause.message));
}
