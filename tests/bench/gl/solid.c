// Programs that draw in three dimensions.
#include "programs.h"

#include <math.h>
#include <stdlib.h>

// The eye is at the origin, and looks down -z.
#define PROJECT                                                                            \
    "vec4 project(vec3 p) { return vec4(p.x, p.y * 16. / 9., -1.02 * p.z - 1.01, -p.z); }" \
    "mat3 turn(float a) { return mat3(cos(a), 0, -sin(a), 0, 1, 0, sin(a), 0, cos(a)); }"
#define SUNLIT "float sunlit(vec3 n) { return max(dot(normalize(n), vec3(.48, .8, .36)), 0.); }"

typedef struct vertex {
    kt_vec3 place;
    kt_vec2 uv;
} vertex;

// A ball of radius 1, in a vertex array of its own. Returns how many indices it has.
static GLsizei make_ball(uint32_t rings, uint32_t sides) {
    static vertex vertices[4096];
    static uint16_t indices[6 * 4096];
    size_t count = 0;
    for (uint32_t at = 0; at < (rings + 1) * (sides + 1); at++) {
        const uint32_t ring = at / (sides + 1), side = at % (sides + 1);
        const kt_vec2 uv = {(float)side / (float)sides, (float)ring / (float)rings};
        const float across = sinf(3.14159265f * uv.y), angle = 6.2831853f * uv.x;
        vertices[at] =
            (vertex){{across * sinf(angle), -cosf(3.14159265f * uv.y), across * cosf(angle)}, uv};
        for (int corner = 0; ring < rings && side < sides && corner < 6; corner++) {
            const uint32_t own = (uint32_t) "\0\1\2\2\1\3"[corner];
            indices[count++] = (uint16_t)(at + own % 2 + own / 2 * (sides + 1));
        }
    }
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    make_buffer(GL_ARRAY_BUFFER, sizeof *vertices * (rings + 1) * (sides + 1), vertices);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, count * sizeof *indices, indices);
    set_floats(0, 3, sizeof(vertex), offsetof(vertex, place));
    set_floats(1, 3, sizeof(vertex), offsetof(vertex, place));
    set_floats(2, 2, sizeof(vertex), offsetof(vertex, uv));
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    return (GLsizei)count;
}

static void make_mipped_texture(void) {
    make_texture(GL_RGBA8, 256, 256, 0);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

// Somewhere in view, between two distances.
static kt_vec3 scattered(uint32_t number, float nearest, float farthest) {
    const float distance = nearest + (farthest - nearest) * chance(3 * number);
    return (kt_vec3){(2 * chance(3 * number + 1) - 1) * distance,
                     (2 * chance(3 * number + 2) - 1) * distance * 9 / 16, -distance};
}

void draw_many(const bench_row *row, GLsizei width, GLsizei height) {
    (void)width, (void)height;
    const GLsizei count = make_ball(2, 3);
    use_shaders(PROJECT
                "uniform mat4 model; out vec3 n; void main() { v_uv = uv;"
                "n = mat3(model) * normal.xyz; gl_Position = project((model * place).xyz); }",
                SUNLIT "uniform vec3 color; in vec3 n;"
                       "void main() { result = vec4(color * (.3 + .7 * sunlit(n)), 1); }");
    const GLint model = uniform("model"), color = uniform("color");
    for (;;) {
        const float time = next_frame(), c = 0.3f * cosf(time), s = 0.3f * sinf(time);
        for (uint32_t index = 0; index < (uint32_t)row->count; index++) {
            const kt_vec3 at = scattered(index, 20, 40);
            const float matrix[] = {c, 0, -s, 0, 0, 0.3f, 0, 0, s, 0, c, 0, at.x, at.y, at.z, 1};
            glUniformMatrix4fv(model, 1, GL_FALSE, matrix);
            glUniform3f(color, 1, chance(index), 0.2f);
            glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, NULL);
        }
    }
}

// Each figure is a worm with a spine of its own, and each vertex follows four bones.
void draw_crowd(const bench_row *row, GLsizei width, GLsizei height) {
    (void)width, (void)height;
    enum { BONES = 24 };
    const GLsizei count = make_ball(48, 24);
    make_mipped_texture();
    use_shaders(PROJECT "uniform mat4 bones[24]; out vec3 n; void main() { v_uv = uv;"
                        "float along = uv.y * 20., f = fract(along); int b = int(along);"
                        "vec4 w = vec4(1. - f, 2. - f, 1. + f, f) / 4.;"
                        "mat4 skin = w.x * bones[b] + w.y * bones[b + 1] + w.z * bones[b + 2] +"
                        "    w.w * bones[b + 3];"
                        "n = mat3(skin) * normal.xyz; gl_Position = project((skin * place).xyz); }",
                SUNLIT "uniform sampler2D image; in vec3 n; void main() {"
                       "result = vec4(texture(image, v_uv).rgb * (.3 + .7 * sunlit(n)), 1); }");
    const GLint location = uniform("bones");
    for (;;) {
        const float time = next_frame();
        for (uint32_t index = 0; index < (uint32_t)row->count; index++) {
            const kt_vec3 at = scattered(index, 10, 25);
            kt_mat4 bones[BONES];
            for (int bone = 0; bone < BONES; bone++) {
                const float sway = 0.3f * sinf(3 * time + (float)index + 0.3f * (float)bone);
                bones[bone] =
                    (kt_mat4){{{0.4f}, {0, 1.2f}, {0, 0, 0.4f}, {at.x + sway, at.y, at.z, 1}}};
            }
            glUniformMatrix4fv(location, BONES, GL_FALSE, bones[0].m[0]);
            glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, NULL);
        }
    }
}

// Each instance of the ball has its centre and radius in `ball`.
#define BALLS PROJECT "layout(location = 3) in vec4 ball; uniform float time;"

static void scatter_balls(uint32_t count, float radius) {
    kt_vec4 balls[512];
    for (uint32_t index = 0; index < count; index++) {
        const kt_vec3 at = scattered(index + count, 8, 16);
        balls[index] = (kt_vec4){at.x, at.y, at.z, radius * (0.5f + chance(index))};
    }
    make_buffer(GL_ARRAY_BUFFER, count * sizeof *balls, balls);
    set_floats(3, 4, 0, 0);
    glVertexAttribDivisor(3, 1);
}

static GLuint current_array(void) {
    GLint array;
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &array);
    return (GLuint)array;
}

// Colour, normal and depth; then each light's volume, added in half floats; then a tone map.
void draw_deferred(const bench_row *row, GLsizei width, GLsizei height) {
    enum { BALL_COUNT = 200 };
    static const GLenum formats[] = {GL_RGBA8, GL_RGBA16F, GL_DEPTH_COMPONENT24};
    static const GLenum places[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                    GL_DEPTH_ATTACHMENT};
    make_mipped_texture();
    const GLuint surfaces = make_framebuffer();
    for (GLenum index = 0; index < 3; index++) {
        glActiveTexture(GL_TEXTURE1 + index);
        make_texture(formats[index], width, height, places[index]);
    }
    glDrawBuffers(2, places);
    const GLuint sums = make_framebuffer();
    glActiveTexture(GL_TEXTURE4);
    make_texture(GL_RGBA16F, width, height, GL_COLOR_ATTACHMENT0);

    const GLsizei ball_count = make_ball(16, 24);
    scatter_balls(BALL_COUNT, 1);
    const GLuint balls = current_array();
    const GLsizei light_count = make_ball(6, 8);
    scatter_balls((uint32_t)row->count, 3);
    const GLuint lights = current_array();

    const GLuint fill = use_shaders(
        BALLS "out vec3 n; void main() { v_uv = uv; n = turn(time) * normal.xyz;"
              "gl_Position = project(ball.xyz + ball.w * n); }",
        "uniform sampler2D image; in vec3 n; layout(location = 1) out vec4 facing;"
        "void main() { result = texture(image, v_uv); facing = vec4(normalize(n), 1); }");
    const GLuint shine = use_shaders(
        BALLS "flat out vec4 lamp; void main() { v_uv = uv; lamp = ball;"
              "gl_Position = project(ball.xyz + 1.2 * ball.w * place.xyz); }",
        "uniform sampler2D colors, normals; uniform highp sampler2D depths; flat in vec4 lamp;"
        "void main() { vec2 at = gl_FragCoord.xy / vec2(textureSize(depths, 0));"
        "float far = 1.01 / (1.02 - (2. * texture(depths, at).r - 1.));"
        "vec3 p = far * vec3((2. * at - 1.) * vec2(1, 9. / 16.), -1), to = lamp.xyz - p;"
        "vec3 n = texture(normals, at).xyz, l = normalize(to), h = normalize(l - normalize(p));"
        "float fade = max(1. - dot(to, to) / (lamp.w * lamp.w), 0.);"
        "result = fade * (texture(colors, at) * max(dot(n, l), 0.) + pow(max(dot(n, h), 0.), "
        "30.)); }");
    glUniform1i(uniform("colors"), 1);
    glUniform1i(uniform("normals"), 2);
    glUniform1i(uniform("depths"), 3);
    const GLuint map = use_shaders(
        NULL, "uniform sampler2D sums; void main() { vec3 c = texture(sums, v_uv).rgb + .05;"
              "result = vec4(pow(c / (1. + c), vec3(1. / 2.2)), 1); }");
    glUniform1i(uniform("sums"), 4);
    glBlendFunc(GL_ONE, GL_ONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    for (;;) {
        const float time = next_frame();
        glClearColor(0, 0, 0, 0);
        glBindFramebuffer(GL_FRAMEBUFFER, surfaces);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUseProgram(fill);
        glUniform1f(uniform("time"), time);
        glBindVertexArray(balls);
        glDrawElementsInstanced(GL_TRIANGLES, ball_count, GL_UNSIGNED_SHORT, NULL, BALL_COUNT);

        glBindFramebuffer(GL_FRAMEBUFFER, sums);
        glClear(GL_COLOR_BUFFER_BIT);
        glEnable(GL_BLEND);
        glUseProgram(shine);
        glBindVertexArray(lights);
        glDrawElementsInstanced(GL_TRIANGLES, light_count, GL_UNSIGNED_SHORT, NULL, row->count);
        glDisable(GL_BLEND);

        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glUseProgram(map);
        draw_screen();
    }
}

// A shadow map, and then four samples a pixel.
void draw_shadows(const bench_row *row, GLsizei width, GLsizei height) {
    enum { SIDE = 1024 };
#define CAST BALLS "vec3 from_sun(vec3 p) { return vec3(p.x / 18., (p.z + 12.) / 6., -p.y / 12.); }"
    make_mipped_texture();
    const GLuint shadow_map = make_framebuffer();
    glActiveTexture(GL_TEXTURE1);
    make_texture(GL_DEPTH_COMPONENT24, SIDE, SIDE, GL_DEPTH_ATTACHMENT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    const GLsizei count = make_ball(16, 24);
    scatter_balls((uint32_t)row->count, 0.8f);
    const GLuint programs[] = {
        use_shaders(CAST "void main() { v_uv = uv; gl_Position ="
                         "vec4(from_sun(ball.xyz + ball.w * (turn(time) * place.xyz)), 1); }",
                    "void main() {}"),
        use_shaders(
            CAST "out vec3 n, cast_at; void main() { v_uv = uv; n = turn(time) * place.xyz;"
                 "vec3 p = ball.xyz + ball.w * n; cast_at = from_sun(p) * .5 + .5;"
                 "gl_Position = project(p); }",
            "uniform sampler2D image; uniform highp sampler2DShadow map; in vec3 n, cast_at;"
            "void main() { float lit = max(normalize(n).y, 0.) * texture(map, cast_at);"
            "result = vec4(texture(image, v_uv).rgb * (.4 + .6 * lit), 1); }")};
    glUniform1i(uniform("map"), 1);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    for (;;) {
        const float time = next_frame();
        for (int pass = 0; pass < 2; pass++) {
            glBindFramebuffer(GL_FRAMEBUFFER, pass ? 0 : shadow_map);
            glViewport(0, 0, pass ? width : SIDE, pass ? height : SIDE);
            glClear(GL_DEPTH_BUFFER_BIT);
            glUseProgram(programs[pass]);
            glUniform1f(uniform("time"), time);
            glDrawElementsInstanced(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, NULL, row->count);
        }
    }
}

// --- A row's scene, as a model viewer would draw it ----------------------------------------------

static GLuint upload_texture(const kt_texture *texture) {
    const kt_level level = kt_texture_level(texture, 0);
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)level.stride / 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)level.width, (GLsizei)level.height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, level.pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return name;
}

static GLuint upload_mesh(const kt_mesh_desc *mesh) {
    const kt_stream *places = &mesh->attributes[KT_POSITION];
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    make_buffer(GL_ARRAY_BUFFER, (size_t)mesh->vertex_count * places->stride, places->data);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh->index_count * sizeof(uint32_t), mesh->indices);
    set_floats(0, 3, places->stride, 0);
    set_floats(2, 2, places->stride,
               (size_t)(mesh->attributes[KT_UV].data - places->data) * sizeof(float));
    return array;
}

void draw_scene(const bench_row *row, GLsizei width, GLsizei height) {
    enum { MOST_DRAWS = 512 };
    kt_error error;
    const kt_renderer renderer = {
        kt_context_create(&(kt_context_desc){.threads = 1}, &error),
        .overrides = {.width = (uint32_t)width, .height = (uint32_t)height}};
    kt_scene *scene =
        renderer.context ? bench_open_row(row, &bench_gl_task()->folders, renderer, &error) : NULL;
    const kt_frame *frame = scene ? kt_scene_frame(scene, NULL, &error) : NULL;
    if (!frame || frame->passes->draw_count > MOST_DRAWS) {
        bench_gl_fail(frame ? "the scene has too many draws" : error.message);
    }
    const kt_pass *pass = frame->passes;
    const char *vertex_text = "uniform mat4 transform; uniform float time; void main() { v_uv = uv;"
                              "vec4 p = transform * place; p.x += .01 * time * p.w;"
                              "gl_Position = vec4(p.xy, 2. * p.z - p.w, p.w); }";
    const GLuint programs[] = {
        use_shaders(vertex_text, "uniform sampler2D image;"
                                 "void main() { result = texture(image, v_uv); }"),
        use_shaders(vertex_text, "uniform sampler2D image; void main() {"
                                 "result = texture(image, v_uv); if (result.a < .5) discard; }")};
    GLuint arrays[MOST_DRAWS], textures[MOST_DRAWS];
    for (uint32_t index = 0; index < pass->draw_count; index++) {
        const kt_texture *texture = pass->draws[index].samplers[0].texture;
        uint32_t same = 0;
        while (pass->draws[same].samplers[0].texture != texture) {
            same++;
        }
        textures[index] = same < index ? textures[same] : texture ? upload_texture(texture) : 0;
        arrays[index] = upload_mesh(kt_mesh_describe(pass->draws[index].mesh));
    }
    glEnable(GL_DEPTH_TEST);
    for (;;) {
        const float time = next_frame();
        for (uint32_t index = 0; index < pass->draw_count; index++) {
            const kt_draw *draw = &pass->draws[index];
            glUseProgram(programs[draw->shader == &kt_shader_cutout]);
            glUniformMatrix4fv(uniform("transform"), 1, GL_FALSE, draw->transform.m[0]);
            glUniform1f(uniform("time"), time);
            (draw->cull == KT_CULL_NONE ? glDisable : glEnable)(GL_CULL_FACE);
            glBindTexture(GL_TEXTURE_2D, textures[index]);
            glBindVertexArray(arrays[index]);
            glDrawElements(GL_TRIANGLES, (GLsizei)kt_mesh_describe(draw->mesh)->index_count,
                           GL_UNSIGNED_INT, NULL);
        }
    }
}
