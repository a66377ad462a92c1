// A fragment shader's uniforms and textures: those that its name promises, then the user's.
#include "frag.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " \t,"

enum { FRAME_RATE = 60, NAME_BYTES = 256 };

// One NAME=VALUE.
typedef struct setting {
    char name[NAME_BYTES];
    const char *value;
} setting;

static bool split(const char *text, setting *parts, kt_error *error) {
    const size_t length = strcspn(text, "=");
    (void)snprintf(parts->name, sizeof parts->name, "%.*s", (int)length, text);
    parts->value = text + length + (text[length] == '=');
    return (length > 0 && *parts->value) || KT_FAIL(error, "\"%s\" is not NAME=VALUE", text);
}

static bool refuse_name(const char *kind, const char *name, const char *const *names, size_t count,
                        kt_error *error) {
    const char *nearest = kt_nearest_name(name, names, count);
    return nearest
               ? KT_FAIL(error, "there is no %s \"%s\"; did you mean \"%s\"?", kind, name, nearest)
               : KT_FAIL(error, "there is no %s \"%s\", nor any other", kind, name);
}

// --- Uniforms ------------------------------------------------------------------------------------

static uint32_t numbers_in(const kt_glsl_uniform *uniform) {
    const kt_uniform_shape shape = kt_uniform_shape_of(uniform->type);
    return shape.rows * shape.columns;
}

// False if the type has no such number.
static bool to_word(double number, kt_uniform_type scalar, uint32_t *word) {
    if (scalar == KT_UNIFORM_FLOAT) {
        const float rounded = (float)number;
        memcpy(word, &rounded, sizeof *word);
        return true;
    }
    const double least = scalar == KT_UNIFORM_INT ? INT32_MIN : 0;
    const double most = scalar == KT_UNIFORM_INT    ? INT32_MAX
                        : scalar == KT_UNIFORM_UINT ? UINT32_MAX
                                                    : 1;
    const bool fits = number >= least && number <= most && number == floor(number);
    *word = fits ? (uint32_t)(int64_t)number : 0;
    return fits;
}

static bool parse_word(const char *text, size_t length, kt_uniform_type scalar, uint32_t *word) {
    const bool is_true = length == 4 && strncmp(text, "true", 4) == 0;
    if (is_true || (length == 5 && strncmp(text, "false", 5) == 0)) {
        return to_word(is_true, scalar, word);
    }
    char *end;
    const double number =
        scalar == KT_UNIFORM_FLOAT ? (double)strtof(text, &end) : strtod(text, &end);
    return end == text + length && to_word(number, scalar, word);
}

bool kt_parse_uniform(void *uniforms, const kt_glsl_uniform *uniform, const char *text,
                      kt_error *error) {
    const kt_uniform_shape shape = kt_uniform_shape_of(uniform->type);
    const uint32_t each = numbers_in(uniform), most = each * uniform->count;
    uint32_t *words = calloc((size_t)most + 1, sizeof *words), count = 0;
    bool parsed = words || KT_FAIL(error, "out of memory");
    while (parsed && count <= most && *(text += strspn(text, SEPARATORS))) {
        const size_t length = strcspn(text, SEPARATORS);
        parsed = parse_word(text, length, shape.scalar, &words[count++]) ||
                 KT_FAIL(error, "%s is a %s, which cannot hold \"%.*s\"", uniform->name, shape.name,
                         (int)length, text);
        text += length;
    }
    if (parsed && (count == 0 || count > most || count % each != 0)) {
        parsed = uniform->count > 1
                     ? KT_FAIL(error, "%s is a %s[%u], and takes up to %u numbers, in groups of %u",
                               uniform->name, shape.name, uniform->count, most, each)
                     : KT_FAIL(error, "%s is a %s, and takes %u number%s", uniform->name,
                               shape.name, each, each > 1 ? "s" : "");
    }
    if (parsed) {
        kt_glsl_set(uniforms, uniform, words, count / each);
    }
    free(words);
    return parsed;
}

static bool refuse_uniform(const kt_glsl_interface *has, const char *name, kt_error *error) {
    const char **names = calloc((size_t)has->uniform_count + 1, sizeof *names);
    for (uint32_t i = 0; names && i < has->uniform_count; i++) {
        names[i] = has->uniforms[i].name;
    }
    refuse_name("uniform", name, names, names ? has->uniform_count : 0, error);
    free(names);
    return false;
}

// Takes a last "[N]" off the name. Returns N, or else 0.
static unsigned long cut_index(char *name) {
    char *bracket = strrchr(name, '['), *end = name;
    const unsigned long index = bracket ? strtoul(bracket + 1, &end, 10) : 0;
    if (!bracket || end == bracket + 1 || strcmp(end, "]") != 0) {
        return 0;
    }
    *bracket = '\0';
    return index;
}

static bool take_uniform(kt_frag *frag, const char *text, kt_error *error) {
    const kt_glsl_interface *has = kt_glsl_describe(frag->program);
    setting parts;
    if (!split(text, &parts, error)) {
        return false;
    }
    const unsigned long first = cut_index(parts.name);
    const kt_glsl_uniform *uniform = kt_glsl_find(frag->program, parts.name);
    if (!uniform) {
        return refuse_uniform(has, parts.name, error);
    }
    if (first >= uniform->count) {
        return KT_FAIL(error, "%s has no element %lu", uniform->name, first);
    }
    frag->givers[uniform - has->uniforms] = KT_BY_USER;
    kt_glsl_uniform rest = *uniform;
    rest.offset += (uint32_t)first * rest.array_stride;
    rest.count -= (uint32_t)first;
    return kt_parse_uniform(frag->uniforms, &rest, parts.value, error);
}

// Gives one element of a uniform as much of the value as its type holds, unless the user gave it
// one. Returns whether the shader reads it.
static bool offer(kt_frag *frag, const char *name, uint32_t element, kt_vec4 value) {
    const kt_glsl_uniform *found = kt_glsl_find(frag->program, name);
    kt_frag_giver *giver =
        found ? &frag->givers[found - kt_glsl_describe(frag->program)->uniforms] : NULL;
    if (!found || numbers_in(found) > 4 || element >= found->count || *giver == KT_BY_USER) {
        return false;
    }
    const float numbers[4] = {value.x, value.y, value.z, value.w};
    uint32_t words[4];
    for (int i = 0; i < 4; i++) {
        (void)to_word((double)numbers[i], kt_uniform_shape_of(found->type).scalar, &words[i]);
    }
    kt_glsl_uniform one = *found;
    one.offset += element * one.array_stride;
    kt_glsl_set(frag->uniforms, &one, words, 1);
    *giver = KT_BY_KARAT;
    return found->used;
}

bool kt_frag_renew_values(kt_frag *frag) {
    const float width = (float)frag->frame.width, height = (float)frag->frame.height;
    const float time = frag->time, frame = floorf(time * FRAME_RATE + 0.5f);
    const struct {
        const char *names[4];
        kt_vec4 value;
        bool follows_time;
    } known[] = {{{"iResolution", "u_resolution", "resolution"}, {width, height, 1, 0}, false},
                 {{"iTime", "iGlobalTime", "u_time", "time"}, {time, 0, 0, 0}, true},
                 {{"iFrame", "u_frame"}, {frame, 0, 0, 0}, true},
                 {{"iDate", "u_date"}, {2000, 0, 1, time}, true},
                 {{"iMouse", "u_mouse"}, frag->mouse, false},
                 {{"mouse"}, {frag->mouse.x / width, frag->mouse.y / height, 0, 0}, false},
                 {{"iTimeDelta", "u_delta"}, {1.0f / FRAME_RATE, 0, 0, 0}, false},
                 {{"iFrameRate"}, {FRAME_RATE, 0, 0, 0}, false},
                 {{"iSampleRate"}, {44100, 0, 0, 0}, false},
                 {{KT_GLSL_HEIGHT}, {height, 0, 0, 0}, false}};
    bool animates = false;
    for (size_t row = 0; row < sizeof known / sizeof *known; row++) {
        for (size_t i = 0; i < 4 && known[row].names[i]; i++) {
            animates |=
                offer(frag, known[row].names[i], 0, known[row].value) && known[row].follows_time;
        }
    }
    for (uint32_t channel = 0; channel < 4; channel++) {
        animates |= offer(frag, "iChannelTime", channel, (kt_vec4){time, 0, 0, 0});
    }
    return animates;
}

// --- Textures ------------------------------------------------------------------------------------

static void turn_over(kt_image *image, uint32_t layer_height) {
    uint32_t *pixels = image->pixels;
    for (size_t y = 0; y < image->height; y++) {
        const size_t other = y + layer_height - 1 - 2 * (y % layer_height);
        for (size_t x = 0; y < other && x < image->width; x++) {
            const uint32_t kept = pixels[y * image->width + x];
            pixels[y * image->width + x] = pixels[other * image->width + x];
            pixels[other * image->width + x] = kept;
        }
    }
}

// Layers and faces are squares, one below the other. As in GL, v = 0 is the bottom of a picture,
// except on a cube's faces.
static bool make_texture(kt_frag *frag, const kt_glsl_sampler *sampler, kt_image *image,
                         kt_error *error) {
    const bool is_flat = sampler->kind == KT_TEXTURE_2D, is_cube = sampler->kind == KT_TEXTURE_CUBE;
    const uint32_t height = is_flat ? image->height : image->width, layers = image->height / height;
    if (image->height % height != 0 || (is_cube && layers != 6)) {
        return KT_FAIL(error, "%s needs a picture of %s, one below the other", sampler->name,
                       is_cube ? "six square faces" : "square layers");
    }
    if (!is_cube) {
        turn_over(image, height);
    }
    kt_texture **texture = &frag->textures[sampler->slot];
    kt_texture_release(*texture);
    *texture = kt_texture_create(&(kt_texture_desc){.width = image->width,
                                                    .height = height,
                                                    .format = KT_RGBA8,
                                                    .mips = true,
                                                    .pixels = image->pixels,
                                                    .kind = sampler->kind,
                                                    .layers = is_flat || is_cube ? 0 : layers},
                                 error);
    frag->samplers[sampler->slot] = (kt_sampler){.texture = *texture};
    return *texture;
}

static void offer_texture_size(kt_frag *frag, const char *name, const kt_image *image) {
    const kt_vec4 size = {(float)image->width, (float)image->height, 1, 0};
    char uniform[NAME_BYTES + 16];
    (void)snprintf(uniform, sizeof uniform, "%sResolution", name);
    (void)offer(frag, uniform, 0, size);
    if (strncmp(name, "iChannel", 8) == 0) {
        (void)offer(frag, "iChannelResolution", (uint32_t)(name[8] - '0'), size);
    }
}

static const kt_glsl_sampler *find_sampler(const kt_glsl_interface *has, const char *name,
                                           kt_error *error) {
    const char *names[KT_MAX_SLOTS];
    size_t count = 0;
    for (uint32_t i = 0; i < has->sampler_count; i++) {
        if (strcmp(has->samplers[i].name, name) == 0) {
            return &has->samplers[i];
        }
        if (count < KT_MAX_SLOTS) {
            names[count++] = has->samplers[i].name;
        }
    }
    refuse_name("sampler", name, names, count, error);
    return NULL;
}

static bool take_texture(kt_frag *frag, const char *text, size_t index, kt_error *error) {
    setting parts;
    const kt_glsl_sampler *sampler =
        split(text, &parts, error)
            ? find_sampler(kt_glsl_describe(frag->program), parts.name, error)
            : NULL;
    if (sampler && (sampler->shadow || sampler->scalar != KT_UNIFORM_FLOAT)) {
        return KT_FAIL(error, "%s reads depths or integers, which no picture holds", sampler->name);
    }
    kt_image image = {0};
    const bool taken = sampler && kt_image_read(&image, parts.value, error) &&
                       (sampler->slot < 0 || make_texture(frag, sampler, &image, error));
    if (taken) {
        frag->files[index] = parts.value;
        kt_frag_hash(frag, sampler->name, strlen(sampler->name));
        kt_frag_hash(frag, image.pixels, 4 * (size_t)image.width * image.height);
        offer_texture_size(frag, sampler->name, &image);
    }
    kt_image_free(&image);
    return taken;
}

// --- What nothing gave a value -------------------------------------------------------------------

static bool note(kt_frag *frag, const char *name, const char *state, const char *option,
                 kt_error *error) {
    size_t count = 0;
    while (frag->notes[count]) {
        count++;
    }
    kt_error sentence;
    kt_error_set(&sentence, "%s: %s is %s; set it with --%s %s=...", frag->path, name, state,
                 option, name);
    return count == KT_FRAG_NOTES || (frag->notes[count] = strdup(sentence.message)) ||
           KT_FAIL(error, "out of memory");
}

// GL reads opaque black where no texture is bound.
static bool fill_empty_slot(kt_frag *frag, const kt_glsl_sampler *sampler, kt_error *error) {
    uint8_t black[6][4] = {{0}};
    for (int face = 0; face < 6; face++) {
        black[face][3] = 255;
    }
    kt_image image = {
        .width = 1, .height = sampler->kind == KT_TEXTURE_CUBE ? 6 : 1, .pixels = black};
    offer_texture_size(frag, sampler->name, &image);
    return make_texture(frag, sampler, &image, error) &&
           note(frag, sampler->name, "black", "texture", error);
}

static bool is_zero(const kt_frag *frag, const kt_glsl_uniform *uniform) {
    static const uint32_t zeros[16];
    return uniform->block >= 0 || memcmp((const char *)frag->uniforms + uniform->offset, zeros,
                                         numbers_in(uniform) * sizeof *zeros) == 0;
}

static bool settle_the_rest(kt_frag *frag, kt_error *error) {
    const kt_glsl_interface *has = kt_glsl_describe(frag->program);
    bool settled = true;
    for (uint32_t i = 0; settled && i < has->sampler_count; i++) {
        const kt_glsl_sampler *sampler = &has->samplers[i];
        settled = sampler->slot < 0 || frag->textures[sampler->slot] ||
                  fill_empty_slot(frag, sampler, error);
    }
    for (uint32_t i = 0; settled && i < has->uniform_count; i++) {
        const kt_glsl_uniform *uniform = &has->uniforms[i];
        settled = frag->givers[i] != KT_BY_NOBODY || !uniform->used || !is_zero(frag, uniform) ||
                  note(frag, uniform->name, "zero", "uniform", error);
    }
    return settled;
}

static bool give(kt_frag *frag, const kt_overrides *overrides, kt_error *error) {
    frag->time = overrides->arrangement.time;
    (void)kt_frag_renew_values(frag);
    if (overrides->texture_count > KT_MAX_SLOTS) {
        return KT_FAIL(error, "a shader takes at most %d textures", KT_MAX_SLOTS);
    }
    for (uint32_t i = 0; i < overrides->texture_count; i++) {
        if (!take_texture(frag, overrides->textures[i], i, error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < overrides->uniform_count; i++) {
        if (!take_uniform(frag, overrides->uniforms[i], error)) {
            return false;
        }
    }
    return settle_the_rest(frag, error);
}

bool kt_frag_give_values(kt_frag *frag, const kt_overrides *overrides, kt_error *error) {
    const kt_glsl_interface *has = kt_glsl_describe(frag->program);
    frag->givers = calloc((size_t)has->uniform_count + 1, sizeof *frag->givers);
    frag->uniforms = calloc((size_t)has->size + 1, 1);
    kt_error why = {"out of memory"};
    if (frag->uniforms && has->size > 0) {
        memcpy(frag->uniforms, has->defaults, has->size);
    }
    const bool done = frag->givers && frag->uniforms && give(frag, overrides, &why);
    return done || KT_FAIL(error, "%s: %s", frag->path, why.message);
}
