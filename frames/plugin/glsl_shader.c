// Makes a scene's shader of one GLSL file, by putting around it all that the scene provides.
#include "../frag/code.h"
#include "../gl/glsl.h"
#include "plugin.h"

#include <stdlib.h>
#include <string.h>

// A failed write shows in kt_text_finish().
#define PUT(...) ((void)fprintf(out, __VA_ARGS__))

// The stages that get a uniform.
enum { SURFACE = 1, POST = 2, STOCK_VERTEX = 4 };

static const struct {
    uint32_t stages;
    const char *type, *name;
} uniforms[] = {{SURFACE | STOCK_VERTEX, "mat4", "u_world"},
                {SURFACE | STOCK_VERTEX, "mat4", "u_normal_matrix"},
                {SURFACE, "vec4", "u_color"},
                {SURFACE, "float", "u_alpha_cutoff"},
                {SURFACE, "vec3", "u_ambient"},
                {SURFACE, "sampler2D", "u_texture"},
                {POST, "sampler2D", "u_image"},
                {POST, "sampler2D", "u_depth"},
                {SURFACE | POST, "mat4", "u_view"},
                {SURFACE | POST, "vec3", "u_camera_position"},
                {SURFACE | POST, "vec2", "u_resolution"},
                {SURFACE | POST, "vec4", "u_depth_to_distance"}};

static const struct {
    const char *type, *name, *value;
} varyings[] = {{"vec3", "v_position", "(u_world * position).xyz"},
                {"vec3", "v_normal", "mat3(u_normal_matrix) * in_normal.xyz"},
                {"vec2", "v_uv", "in_uv.xy"},
                {"vec4", "v_color", "in_color"}};

static const kt_glsl_binding scene_slots[] = {{"u_texture", KT_SLOT_COLOR},
                                              {"u_image", KT_SLOT_IMAGE},
                                              {"u_depth", KT_SLOT_DEPTH},
                                              {"slot0", 0},
                                              {"slot1", 1},
                                              {"slot2", 2},
                                              {"slot3", 3},
                                              {"slot4", 4},
                                              {"slot5", 5},
                                              {NULL, 0}};

// One stage. `code` is that of the user's text in it, which is empty for a stock vertex stage.
typedef struct stage {
    const char *code;
    kt_shader_role role;
    bool is_vertex;
} stage;

static bool declares_varying(const char *code, const char *name) {
    return kt_code_declares(code, "VARYING", name) || kt_code_declares(code, "in", name) ||
           kt_code_declares(code, "out", name);
}

static void put_light_field(FILE *out, const kt_uniform *field) {
    PUT("%s(", kt_uniform_shape_of(field->type).name);
    for (uint32_t word = 0; word < kt_uniform_words(field->type); word++) {
        PUT("%s%s(LIGHT_WORD(index, %u))", word ? ", " : "",
            kt_uniform_has_floats(field->type) ? "intBitsToFloat" : "", field->offset / 4 + word);
    }
    PUT(")");
}

static void put_lights(FILE *out) {
    const kt_layout *light = &kt_shader_surface.record;
    PUT("#define LIGHT_WORDS %u\nstruct Record {", light->size / 4);
    for (uint32_t index = 0; index < light->field_count; index++) {
        const kt_uniform *field = &light->fields[index];
        PUT(" %s %s;", kt_uniform_shape_of(field->type).name,
            kt_gl_uniform_name(field, -1).text + strlen("u_"));
    }
    PUT(" };\nRecord light_at(int index) { return Record(");
    for (uint32_t index = 0; index < light->field_count; index++) {
        PUT("%s", index ? ", " : "");
        put_light_field(out, &light->fields[index]);
    }
    PUT("); }\n");
}

static void put_prologue(FILE *out, const stage *own) {
    const uint32_t kind = own->role == KT_POST_SHADER ? POST : *own->code ? SURFACE : STOCK_VERTEX;
    PUT("#define VERTEX %d\n#include \"" KT_SCENE_HEAD "\"\n", own->is_vertex);
    for (size_t i = 0; i < sizeof uniforms / sizeof *uniforms; i++) {
        if (uniforms[i].stages & kind &&
            !kt_code_declares(own->code, "uniform", uniforms[i].name)) {
            PUT("uniform %s %s;\n", uniforms[i].type, uniforms[i].name);
        }
    }
    if (own->role == KT_POST_SHADER) {
        PUT("#define v_uv (gl_FragCoord.xy / u_resolution)\n"
            "#define view_distance(depth) (dot(u_depth_to_distance.xy, vec2(depth, 1)) / "
            "dot(u_depth_to_distance.zw, vec2(depth, 1)))\n");
        return;
    }
    for (size_t i = 0; i < sizeof varyings / sizeof *varyings; i++) {
        if (!declares_varying(own->code, varyings[i].name)) {
            PUT("VARYING %s %s;\n", varyings[i].type, varyings[i].name);
        }
    }
    // Left out where they are not needed, since they are slow to parse.
    if (kt_code_find(own->code, "Record") || kt_code_find(own->code, "light_at") ||
        kt_code_find(own->code, "FOR_EACH_RECORD")) {
        put_lights(out);
    }
}

static void put_epilogue(FILE *out, const stage *own) {
    if (!own->is_vertex) {
        if (!kt_code_has_function(own->code, "main")) {
            PUT("out vec4 out_color;\nvoid main() { out_color = pixel(); }\n");
        }
        return;
    }
    PUT("invariant gl_Position;\nvoid main() {\n    vec4 position = %s;\n"
        "    gl_Position = kt_transform * position;\n",
        kt_code_has_function(own->code, KT_DISPLACING_FUNCTION) ? KT_DISPLACING_FUNCTION "()"
                                                                : "in_position");
    for (size_t i = 0; i < sizeof varyings / sizeof *varyings; i++) {
        if (!declares_varying(own->code, varyings[i].name)) {
            PUT("    %s = %s;\n", varyings[i].name, varyings[i].value);
        }
    }
    PUT("%s}\n", kt_code_has_function(own->code, "vertex") ? "    vertex();\n" : "");
}

static char *text_of(void (*put)(FILE *out, const stage *own), const stage *own) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (out) {
        put(out, own);
    }
    return out ? kt_text_finish(out, &text) : NULL;
}

static kt_glsl_source source_of(const kt_shader_text *all, const char *path, stage own) {
    const bool is_stock = !*own.code;
    return (kt_glsl_source){.name = is_stock ? "Karat's vertex stage" : path,
                            .data = is_stock ? "\n" : all->own,
                            .version = "330",
                            .prologue = text_of(put_prologue, &own),
                            .epilogue = text_of(put_epilogue, &own),
                            .includes = all->includes};
}

// What the scene provides is GLSL 3.30, which takes the text of ES 3.00 too.
static void drop_version(kt_shader_text *all) {
    int start = 0, end = 0;
    (void)sscanf(all->code, " %n# version%n", &start, &end);
    if (end > 0) {
        memcpy(all->own + start, "//", 2); // NOLINT(bugprone-not-null-terminated-result)
    }
}

bool kt_shader_text_is_whole(const kt_shader_text *all) {
    return kt_code_has_function(all->code, "pixel") || kt_code_has_function(all->code, "main");
}

bool kt_shader_text_compile(kt_shader_text *all, const char *path, kt_listed_shader *listed,
                            kt_error *error) {
    const char *code = all->code, *file = kt_base_name(path);
    const kt_shader_role role = kt_code_find(code, "u_image") ? KT_POST_SHADER : KT_SURFACE_SHADER;
    char name[256];
    (void)snprintf(name, sizeof name, "%.*s", (int)(strrchr(file, '.') - file), file);
    drop_version(all);
    kt_glsl_desc desc = {.name = name,
                         .fragment = source_of(all, path, (stage){code, role, false}),
                         .samplers = scene_slots};
    bool ready = desc.fragment.prologue && desc.fragment.epilogue;
    if (role == KT_SURFACE_SHADER) {
        const stage vertex = {kt_code_find(code, "VERTEX") ? code : "", role, true};
        desc.vertex = source_of(all, path, vertex);
        ready = ready && desc.vertex.prologue && desc.vertex.epilogue;
    }
    const bool strays =
        !kt_code_find(code, "VERTEX") && (kt_code_has_function(code, "vertex") ||
                                          kt_code_has_function(code, KT_DISPLACING_FUNCTION));
    kt_error_set(error, "%s: %s", path,
                 strays ? "vertex() and displaced() must stand under #if VERTEX" : "out of memory");
    const kt_glsl_program *program = ready && !strays ? kt_glsl_compile(&desc, error) : NULL;
    *listed = (kt_listed_shader){program ? kt_glsl_shader(program) : NULL, .role = role};
    free((char *)desc.vertex.prologue);
    free((char *)desc.vertex.epilogue);
    free((char *)desc.fragment.prologue);
    free((char *)desc.fragment.epilogue);
    return program;
}
