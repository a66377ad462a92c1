// Two threads draw through the driver at once, with contexts that share their objects.
#include "../driver/random/random_calls.h"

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

static void *work(void *user) {
    painter *self = user;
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

typedef struct player {
    EGLContext shared;
    sequence sequence;
} player;

static void *play(void *user) {
    player *self = user;
    const gl_rig rig = open_rig(self->shared, 0, NULL);
    for (int step = 1; step <= 300; step++) {
        make_any_move(&self->sequence);
        if (one_in(&self->sequence, 8)) {
            eglSwapBuffers(rig.display, rig.surface);
        }
    }
    close_rig(rig);
    return NULL;
}

// GL says nothing of what they draw, but the driver's memory must stay whole.
static void both_may_change_the_same_objects_at_any_time(void **state) {
    static uint8_t given[GIVEN_BYTES];
    const gl_rig *rig = *state;
    furnish_context(&(sequence){.given = given});
    for (uint32_t seed = 1; seed <= seed_count(2); seed++) {
        player players[2];
        pthread_t threads[2];
        for (uint32_t index = 0; index < 2; index++) {
            players[index] =
                (player){rig->context, {{2 * seed + index}, .shares = true, .given = given}};
            assert_int_equal(pthread_create(&threads[index], NULL, play, &players[index]), 0);
        }
        for (int index = 0; index < 2; index++) {
            assert_int_equal(pthread_join(threads[index], NULL), 0);
        }
        assert_true(players[0].sequence.draws > 0 && players[1].sequence.draws > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {GL_TEST(each_thread_sees_what_the_other_gave),
                                       GL_TEST(both_may_change_the_same_objects_at_any_time)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
