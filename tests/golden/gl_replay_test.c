// A renderer that follows docs/frames.md, with the exported GLSL, draws Karat's picture.
#include "build_settings.h"
#include "frames/gl/gl.h"
#include "gl_support.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if KT_HAVE_GL
#define GET json_object_get
#define WHOLE(object, key) ((GLint)json_integer_value(GET(object, key)))
#define IS(object, key, word) (strcmp(json_string_value(GET(object, key)), word) == 0)

static kt_bytes read_named(const json_t *name) {
    kt_bytes bytes;
    kt_error error;
    assert_succeeds(
        kt_file_read(scratch_path(json_string_value(name)).text, 1 << 24, &bytes, &error), error);
    return bytes;
}

static GLuint upload(GLenum target, const json_t *name) {
    const kt_bytes bytes = read_named(name);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes.size, bytes.data, GL_STATIC_DRAW);
    free(bytes.data);
    return buffer;
}

static void attach(GLuint program, GLenum stage, const json_t *name) {
    const kt_bytes text = read_named(name);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const char *const[]){(const char *)text.data}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    free(text.data);
}

static GLsizei read_floats(const json_t *value, float floats[16]) {
    floats[0] = (float)json_number_value(value);
    for (size_t index = 0; index < json_array_size(value); index++) {
        floats[index] = (float)json_number_value(json_array_get(value, index));
    }
    return json_is_array(value) ? (GLsizei)json_array_size(value) : 1;
}

static void set_uniforms(GLuint program, const char *prefix, json_t *uniforms) {
    const char *key;
    json_t *value;
    json_object_foreach(uniforms, key, value) {
        char name[128];
        (void)snprintf(name, sizeof name, "%s_%s", prefix, key);
        for (char *dot; (dot = strchr(name, '.'));) {
            *dot = '_';
        }
        float floats[16];
        const GLint location = glGetUniformLocation(program, name);
        const GLsizei count = read_floats(value, floats);
        switch (count) {
        case 2: glUniform2fv(location, 1, floats); break;
        case 3: glUniform3fv(location, 1, floats); break;
        case 4: glUniform4fv(location, 1, floats); break;
        case 16: glUniformMatrix4fv(location, 1, GL_FALSE, floats); break;
        default: glUniform1fv(location, count, floats);
        }
    }
}

static void set_records(GLuint program, const json_t *values, const json_t *file) {
    for (size_t index = 0; index < json_array_size(values); index++) {
        char prefix[32];
        (void)snprintf(prefix, sizeof prefix, "r%zu", index);
        set_uniforms(program, prefix, json_array_get(values, index));
    }
    if (json_is_string(file)) {
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32I, upload(GL_TEXTURE_BUFFER, file));
        glUniform1i(glGetUniformLocation(program, "record_count"), (GLint)json_array_size(values));
    }
}

static void draw_mesh(const json_t *mesh) {
    static const char *const names[] = {"position", "normal", "uv", "color"};
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    const GLuint vertices = upload(GL_ARRAY_BUFFER, GET(mesh, "vertices"));
    (void)upload(GL_ELEMENT_ARRAY_BUFFER, GET(mesh, "indices"));
    for (GLuint location = 0; location < COUNT_OF(names); location++) {
        const json_t *attribute = GET(GET(mesh, "attributes"), names[location]);
        if (attribute) {
            glEnableVertexAttribArray(location);
            glVertexAttribFormat(location, WHOLE(attribute, "components"), GL_FLOAT, GL_FALSE, 0);
            glBindVertexBuffer(location, vertices, WHOLE(attribute, "offset"),
                               WHOLE(mesh, "stride"));
        }
    }
    glDrawElements(GL_TRIANGLES, WHOLE(mesh, "index_count"), GL_UNSIGNED_INT, NULL);
}

static void replay_draw(const json_t *frame, const json_t *draw) {
    const json_t *glsl = GET(draw, "glsl");
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, GET(glsl, "vertex"));
    attach(program, GL_FRAGMENT_SHADER, GET(glsl, "fragment"));
    glLinkProgram(program);
    glUseProgram(program);
    set_uniforms(program, "u", GET(draw, "uniforms"));
    set_uniforms(program, "u", GET(glsl, "uniforms"));
    const json_t *set = json_array_get(GET(frame, "record_sets"), (size_t)WHOLE(draw, "records"));
    set_records(program, GET(set, "values"), GET(glsl, "records"));
    glFrontFace(json_is_true(GET(draw, "clockwise")) ? GL_CCW : GL_CW);
    glDepthFunc(IS(GET(draw, "depth"), "test", "less") ? GL_LESS : GL_GREATER);
    draw_mesh(json_array_get(GET(frame, "meshes"), (size_t)WHOLE(draw, "mesh")));
}

// For one pass of opaque, untextured triangles whose back faces are culled.
static kt_outcome replay(void *state, const kt_frame *original, kt_error *error) {
    (void)state;
    assert_succeeds(kt_frame_export(original, scratch_path(".").text, NULL, error), *error);
    json_t *frame = json_load_file(scratch_path("frame.json").text, 0, NULL);
    const json_t *pass = json_array_get(GET(frame, "passes"), 0), *draws = GET(pass, "draws");
    GLuint framebuffer, targets[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glCreateRenderbuffers(2, targets);
    for (size_t depth = 0; depth < 2; depth++) {
        glNamedRenderbufferStorage(targets[depth], depth ? GL_DEPTH_COMPONENT32F : GL_RGBA8,
                                   WHOLE(frame, "width"), WHOLE(frame, "height"));
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, targets[depth]);
        float clear[16];
        (void)read_floats(GET(pass, depth ? "clear_depth" : "clear_color"), clear);
        glClearBufferfv(depth ? GL_DEPTH : GL_COLOR, 0, clear);
    }
    glViewport(0, 0, WHOLE(frame, "width"), WHOLE(frame, "height"));
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    for (size_t index = 0; index < json_array_size(draws); index++) {
        replay_draw(frame, json_array_get(draws, index));
    }
    json_decref(frame);
    return glGetError() == GL_NO_ERROR ? KT_RENDERED : KT_FAILED;
}

static bool read_pixels(void *state, uint8_t *pixels, kt_error *error) {
    (void)state, (void)error;
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    glReadPixels(0, 0, viewport[2], viewport[3], GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return true;
}

static void exported_glsl_and_its_inputs_give_the_picture(void **state) {
    static const char *const scenes[] = {
        "golden/suite/02-culling/1-back.xml", "golden/suite/09-lights/5-spot.xml",
        "golden/suite/09-lights/6-many.xml", "golden/suite/10-cel/3-pivots.xml"};
    const gl_pair *pair = gl_pair_of(state);
    const kt_backend backend = {.render = replay, .read = read_pixels};
    kt_gl_device device;
    kt_error error;
    assert_succeeds(kt_gl_device_open(&device, tests_use_software(), &error), error);
    for (size_t index = 0; index < COUNT_OF(scenes); index++) {
        kt_input *input =
            kt_input_open(&(kt_renderer){.context = pair->context}, scenes[index], &error);
        const kt_frame *frame = input ? kt_input_frame(input, NULL, &error) : NULL;
        assert_succeeds(frame, error);
        assert_near(share_beyond(&pair->cpu, &backend, frame, 2), 0, 0.002);
        kt_input_close(input);
    }
    kt_gl_device_close(&device);
}
#else
static void exported_glsl_and_its_inputs_give_the_picture(void **state) {
    (void)state;
    skip();
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exported_glsl_and_its_inputs_give_the_picture),
    };
    return cmocka_run_group_tests(tests, gl_pair_setup, gl_pair_teardown);
}
