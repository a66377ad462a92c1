// Two threads draw through the driver at once, with contexts that share their objects.
#include "../driver/gl_testing.h"

#include <pthread.h>

enum { ROUNDS = 40, WIDE = 200 };

typedef struct painter {
    EGLContext shared;
    GLuint program, texture, others_texture;
    uint32_t color, others_color, mistakes;
    pthread_barrier_t *barrier;
} painter;

// On several tiles, so that the driver's own threads take part.
static void paint(const gl_rig *rig, GLuint texture) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glViewport(0, 0, WIDE, WIDE);
    draw_quad();
    eglSwapBuffers(rig->display, rig->surface);
}

static void *work(void *argument) {
    painter *self = argument;
    gl_rig rig = open_rig(self->shared, 0, NULL);
    eglDestroySurface(rig.display, rig.surface);
    rig.surface = eglCreatePbufferSurface(rig.display, rig.config,
                                          (EGLint[]){EGL_WIDTH, WIDE, EGL_HEIGHT, WIDE, EGL_NONE});
    eglMakeCurrent(rig.display, rig.surface, rig.surface, rig.context);
    glUseProgram(self->program);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const GLuint scrap = make_texture(GL_TEXTURE_2D);
        fill_level(0, 4, WHITE);
        paint(&rig, scrap);
        glDeleteTextures(1, &scrap);

        glBindTexture(GL_TEXTURE_2D, self->texture);
        fill_level(0, 4, self->color + (round << 8));
        paint(&rig, self->texture);
        self->mistakes += pixel_at(WIDE - 1, WIDE - 1) != self->color + (round << 8);
        pthread_barrier_wait(self->barrier);
        paint(&rig, self->others_texture);
        // The other thread may change its texture while that draw is still pending.
        pthread_barrier_wait(self->barrier);
        self->mistakes += pixel_at(3, 3) != self->others_color + (round << 8);
    }
    glDeleteProgram(use_color_program());
    self->mistakes += glGetError() != GL_NO_ERROR;
    close_rig(rig);
    return NULL;
}

static void each_thread_sees_what_the_other_gave(void **state) {
    const gl_rig *rig = *state;
    const GLuint program = use_program(
        NULL, "uniform sampler2D t; in vec2 uv; out vec4 o; void main() { o = texture(t, uv); }");
    const GLuint first = make_texture(GL_TEXTURE_2D), second = make_texture(GL_TEXTURE_2D);
    pthread_barrier_t barrier;
    assert_int_equal(pthread_barrier_init(&barrier, NULL, 2), 0);
    painter painters[2] = {{rig->context, program, first, second, RED, GREEN, 0, &barrier},
                           {rig->context, program, second, first, GREEN, RED, 0, &barrier}};
    pthread_t threads[2];
    for (int index = 0; index < 2; index++) {
        assert_int_equal(pthread_create(&threads[index], NULL, work, &painters[index]), 0);
    }
    for (int index = 0; index < 2; index++) {
        assert_int_equal(pthread_join(threads[index], NULL), 0);
    }
    assert_int_equal(painters[0].mistakes + painters[1].mistakes, 0);
    pthread_barrier_destroy(&barrier);
}

int main(void) {
    const struct CMUnitTest tests[] = {GL_TEST(each_thread_sees_what_the_other_gave)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
