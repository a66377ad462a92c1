#include "options.h"

#include <assert.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef bool value_parser(kt_options *options, const char *value, kt_error *error);

static bool parse_output(kt_options *options, const char *value, kt_error *error) {
    (void)error;
    options->output = value;
    return true;
}

static bool parse_set(kt_options *options, const char *value, kt_error *error) {
    (void)error;
    options->assignments[options->overrides.assignment_count++] = value;
    return true;
}

static bool parse_uniform(kt_options *options, const char *value, kt_error *error) {
    (void)error;
    options->uniforms[options->overrides.uniform_count++] = value;
    return true;
}

static bool parse_texture(kt_options *options, const char *value, kt_error *error) {
    (void)error;
    options->textures[options->overrides.texture_count++] = value;
    return true;
}

static bool parse_replace(kt_options *options, const char *value, kt_error *error) {
    (void)error;
    options->replacements[options->overrides.replacement_count++] = value;
    return true;
}

static bool parse_shaders(kt_options *options, const char *value, kt_error *error) {
    const char *earlier = options->shaders;
    options->shaders = options->overrides.shader_file = value;
    return !earlier ||
           KT_FAIL(error, "give one file, which may #include others, or a folder of GLSL");
}

static bool parse_up(kt_options *options, const char *value, kt_error *error) {
    options->overrides.arrangement.up = value;
    const char *axis = value + (value[0] == '+' || value[0] == '-');
    return (strlen(axis) == 1 && strchr("xyzXYZ", *axis)) ||
           KT_FAIL(error, "\"%s\" is none of +x, -x, +y, -y, +z and -z", value);
}

static bool parse_view(kt_options *options, const char *value, kt_error *error) {
    float angles[2];
    if (!kt_parse_floats(value, angles, 2) || angles[1] < -90 || angles[1] > 90) {
        return KT_FAIL(error,
                       "\"%s\" is not an azimuth and an elevation from -90 to 90, such as 30,20",
                       value);
    }
    kt_arrangement *wish = &options->overrides.arrangement;
    wish->has_view = true;
    wish->azimuth = angles[0];
    wish->elevation = angles[1];
    return true;
}

static bool parse_time(kt_options *options, const char *value, kt_error *error) {
    kt_arrangement *wish = &options->overrides.arrangement;
    wish->animated = true;
    return kt_parse_floats(value, &wish->time, 1) ||
           KT_FAIL(error, "\"%s\" is not a number of seconds, such as 1.5", value);
}

static bool parse_variant(kt_options *options, const char *value, kt_error *error) {
    (void)error;
    options->overrides.arrangement.variant = value;
    return true;
}

static bool parse_alpha(kt_options *options, const char *value, kt_error *error) {
    (void)value, (void)error;
    options->overrides.arrangement.transparent = true;
    return true;
}

static bool parse_allow(kt_options *options, const char *value, kt_error *error) {
    struct stat status;
    options->allowed[options->allowed_count++] = value;
    return (stat(value, &status) == 0 && S_ISDIR(status.st_mode)) ||
           KT_FAIL(error, "%s is not a folder", value);
}

static bool parse_threads(kt_options *options, const char *value, kt_error *error) {
    return kt_parse_number(value, 1, KT_MAX_THREADS, &options->context.threads, error);
}

static bool parse_size(kt_options *options, const char *value, kt_error *error) {
    kt_overrides *size = &options->overrides;
    return kt_parse_pair(value, "xX", KT_MAX_SIZE, &size->width, &size->height) ||
           KT_FAIL(error, "\"%s\" is not a size such as 1280x720, with sides from 1 to %d", value,
                   KT_MAX_SIZE);
}

static bool parse_isa(kt_options *options, const char *value, kt_error *error) {
    const char *names[KT_ISA_COUNT - KT_ISA_PORTABLE];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        names[i] = kt_isa_name((kt_isa)(KT_ISA_PORTABLE + i));
    }
    size_t index;
    if (!kt_choose("instruction set", value, names, COUNT_OF(names), &index, error)) {
        return false;
    }
    options->context.isa = (kt_isa)(KT_ISA_PORTABLE + index);
    return kt_isa_available(options->context.isa) ||
           KT_FAIL(error, "this machine cannot run %s; \"karat isa\" lists what it can", value);
}

static bool parse_backend(kt_options *options, const char *value, kt_error *error) {
    static const char *const names[] = {"cpu", "gl"};
    size_t index;
    const bool known = kt_choose("backend", value, names, COUNT_OF(names), &index, error);
    options->gl = index == 1;
    return known;
}

typedef struct declaration {
    kt_option option; // 0 for a subcommand's own
    char letter;      // or 0
    value_parser *parse;
    const kt_flag *flag;
} declaration;

#define FLAG(...) (&(const kt_flag){__VA_ARGS__})

static const declaration shared_options[] = {
    {KT_OPTION_OUTPUT, 'o', parse_output, FLAG("--output", "FILE", "the file to write")},
    {KT_OPTION_FORCE, 0, NULL, FLAG("--force", NULL, "replace the file if it exists")},
    {KT_OPTION_SIZE, 0, parse_size, FLAG("--size", "WxH", "the image's size (the scene's own)")},
    {KT_OPTION_SET, 0, parse_set,
     FLAG("--set", "PATH=VALUE", "override a property, as in sun.light.shadow=hard; repeatable")},
    {KT_OPTION_ARRANGEMENT, 0, parse_up,
     FLAG("--up", "AXIS", "a model's axis that points up, such as +z (by its format)")},
    {KT_OPTION_ARRANGEMENT, 0, parse_view,
     FLAG("--view", "AZIMUTH,ELEVATION", "see a model from there, in degrees; 0,0 is its front")},
    {KT_OPTION_ARRANGEMENT, 0, parse_time,
     FLAG("--time", "SECONDS", "pose a model by its first animation, or set a .frag file's time")},
    {KT_OPTION_ARRANGEMENT, 0, parse_variant,
     FLAG("--variant", "NAME", "use that variant of a model's materials")},
    {KT_OPTION_ARRANGEMENT, 0, parse_alpha,
     FLAG("--alpha", NULL, "give a model a transparent background; render writes RGBA")},
    {KT_OPTION_ALLOW, 0, parse_allow,
     FLAG("--allow", "DIR", "let models read files under this folder too; repeatable")},
    {KT_OPTION_SHADERS, 0, parse_shaders,
     FLAG("--shaders", "FILE", "run the shaders of a .glsl or .c file, or of a folder of .glsl")},
    {KT_OPTION_FRAG, 0, parse_uniform,
     FLAG("--uniform", "NAME=VALUES",
          "set a uniform of a .frag file or a capture, as in tint=1,0.5,0; repeatable")},
    {KT_OPTION_FRAG, 0, parse_texture,
     FLAG("--texture", "NAME=FILE", "give a .frag file's sampler a picture; repeatable")},
    {KT_OPTION_FRAG, 0, parse_replace,
     FLAG("--replace", "SHADER=FILE", "run this file in place of a capture's shader; repeatable")},
    {KT_OPTION_THREADS, 0, parse_threads,
     FLAG("--threads", "N", "threads to use (one for each core)")},
    {KT_OPTION_ISA, 0, parse_isa, FLAG("--isa", "NAME", "the instruction set (the best one)")},
    {KT_OPTION_BACKEND, 0, parse_backend,
     FLAG("--backend", "cpu|gl", "what draws the frames (cpu)")},
    {KT_OPTION_JSON, 0, NULL, FLAG("--json", NULL, "print the result as JSON")},
    {KT_OPTION_HELP, 'h', NULL, FLAG("--help", NULL, "show this help")},
};

enum { MAX_OPTIONS = 64, FIRST_CODE = 256 };

// The options of one subcommand, also as getopt_long() wants them.
typedef struct grammar {
    declaration options[MAX_OPTIONS];
    struct option words[MAX_OPTIONS + 1];
    const char *names[MAX_OPTIONS];
    size_t count;
    char letters[2 * MAX_OPTIONS + 2];
} grammar;

static const declaration *declared_as(const grammar *rules, int code) {
    for (size_t i = 0; i < rules->count; i++) {
        if (rules->words[i].val == code) {
            return &rules->options[i];
        }
    }
    return NULL;
}

static void declare(grammar *rules, declaration option) {
    assert(rules->count < MAX_OPTIONS);
    const kt_flag *flag = option.flag;
    const size_t index = rules->count++;
    rules->options[index] = option;
    rules->names[index] = flag->name;
    rules->words[index] =
        (struct option){flag->name + 2, flag->value ? required_argument : no_argument, NULL,
                        option.letter ? option.letter : FIRST_CODE + (int)index};
    const char letter[] = {option.letter, flag->value ? ':' : '\0', '\0'};
    memcpy(strchr(rules->letters, '\0'), letter, strlen(letter));
}

static grammar grammar_of(uint32_t shared, const kt_flag *const *own) {
    grammar rules = {.letters = ":"};
    for (; own && *own; own++) {
        declare(&rules, (declaration){.flag = *own});
    }
    for (size_t i = 0; i < COUNT_OF(shared_options); i++) {
        if (shared & shared_options[i].option) {
            declare(&rules, shared_options[i]);
        }
    }
    return rules;
}

// `word` is the last argument that getopt_long() finished with.
static bool refuse(const grammar *rules, int code, const char *word, kt_error *error) {
    const declaration *option = declared_as(rules, optopt);
    const kt_flag *flag = option ? option->flag : NULL;
    if (flag && code == ':') {
        return KT_FAIL(error, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    }
    if (flag && !flag->value) {
        return KT_FAIL(error, "%s takes no value", flag->name);
    }
    if (optopt >= '0' && optopt <= '9') {
        return KT_FAIL(error, "an argument is negative; pixels count from 0 0, at the top left");
    }
    if (optopt != 0) {
        return KT_FAIL(error, "unknown option \"-%c\"; long options start with two dashes", optopt);
    }
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    size_t index;
    (void)kt_choose("option", name, rules->names, rules->count, &index, error);
    return false;
}

static bool take(kt_options *options, const declaration *option, kt_error *error) {
    const kt_flag *flag = option->flag;
    if (flag->value && !optarg[0]) {
        return KT_FAIL(error, "%s: the value is empty", flag->name);
    }
    options->given |= option->option;
    if (!option->option) {
        options->used[options->use_count] = flag;
        options->values[options->use_count++] = flag->value ? optarg : "";
    }
    return !option->parse || option->parse(options, optarg, error) ||
           KT_FAIL(error, "%s: %s", flag->name, error->message);
}

bool kt_options_parse(kt_options *options, uint32_t shared, const kt_flag *const *own, int argc,
                      char **argv, kt_error *error) {
    *options = (kt_options){.assignments = calloc((size_t)argc, sizeof(char *)),
                            .allowed = calloc((size_t)argc, sizeof(char *)),
                            .used = calloc((size_t)argc, sizeof(kt_flag *)),
                            .values = calloc((size_t)argc, sizeof(char *))};
    options->overrides.uniforms = options->uniforms = calloc((size_t)argc, sizeof(char *));
    options->overrides.textures = options->textures = calloc((size_t)argc, sizeof(char *));
    options->overrides.replacements = options->replacements = calloc((size_t)argc, sizeof(char *));
    if (!options->uniforms || !options->textures || !options->replacements) {
        return KT_FAIL(error, "out of memory");
    }
    options->overrides.assignments = options->assignments;
    if (!options->assignments || !options->allowed || !options->used || !options->values) {
        return KT_FAIL(error, "out of memory");
    }
    const grammar rules = grammar_of(shared, own);
    for (int code; (code = getopt_long(argc, argv, rules.letters, rules.words, NULL)) != -1;) {
        const declaration *option = declared_as(&rules, code);
        if (!option) {
            return refuse(&rules, code, argv[optind - 1], error);
        }
        if (!take(options, option, error)) {
            return false;
        }
    }
    options->operands = argv + optind;
    options->operand_count = argc - optind;
    return true;
}

void kt_options_free(kt_options *options) {
    free(options->assignments);
    free(options->allowed);
    free(options->used);
    free(options->values);
    free(options->uniforms);
    free(options->textures);
    free(options->replacements);
}

static int form_width(const kt_flag *flag) {
    return (int)(strlen(flag->name) + (flag->value ? strlen(flag->value) : 0));
}

// The man pages and the completion read this, and take two spaces as the end of an option's form.
void kt_options_print_help(uint32_t shared, const kt_flag *const *own) {
    const grammar rules = grammar_of(shared, own);
    int widest = 0;
    for (size_t i = 0; i < rules.count; i++) {
        const int width = form_width(rules.options[i].flag);
        widest = width > widest ? width : widest;
    }
    for (size_t i = 0; i < rules.count; i++) {
        const declaration *option = &rules.options[i];
        const kt_flag *flag = option->flag;
        const char letter[] = {option->letter ? '-' : '\0', option->letter, ',', '\0'};
        printf("  %-3s %s %s%*s  %s\n", letter, flag->name, flag->value ? flag->value : "",
               widest - form_width(flag), "", flag->help);
    }
}
