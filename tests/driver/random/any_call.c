// Calls any of the driver's functions. It learns which enums each one takes from GL's errors.
#include "random_calls.h"

#include <string.h>

enum { MOST_TRIES = 300 };

// clang-format off
#define EACH_0(f, gl)
#define EACH_1(f, gl, a)       f(a)
#define EACH_2(f, gl, a, ...)  f(a), EACH_1(f, gl, __VA_ARGS__)
#define EACH_3(f, gl, a, ...)  f(a), EACH_2(f, gl, __VA_ARGS__)
#define EACH_4(f, gl, a, ...)  f(a), EACH_3(f, gl, __VA_ARGS__)
#define EACH_5(f, gl, a, ...)  f(a), EACH_4(f, gl, __VA_ARGS__)
#define EACH_6(f, gl, a, ...)  f(a), EACH_5(f, gl, __VA_ARGS__)
#define EACH_7(f, gl, a, ...)  f(a), EACH_6(f, gl, __VA_ARGS__)
#define EACH_8(f, gl, a, ...)  f(a), EACH_7(f, gl, __VA_ARGS__)
#define EACH_9(f, gl, a, ...)  f(a), EACH_8(f, gl, __VA_ARGS__)
#define EACH_10(f, gl, a, ...) f(a), EACH_9(f, gl, __VA_ARGS__)
#define EACH_11(f, gl, a, ...) f(a), EACH_10(f, gl, __VA_ARGS__)
#define THIRTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, ...) m
// Applies `f` to each argument after the context.
#define EACH(f, ...)                                                                            \
    THIRTEENTH(__VA_ARGS__, EACH_11, EACH_10, EACH_9, EACH_8, EACH_7, EACH_6, EACH_5, EACH_4,   \
               EACH_3, EACH_2, EACH_1, EACH_0, _)(f, __VA_ARGS__)
// clang-format on

static const argument *next_argument;

static void take(void *parameter, size_t size, bool is_real) {
    const argument own = *next_argument++;
    const union {
        uint8_t byte;
        uint16_t half;
        uint32_t word;
        float real;
        argument whole;
    } sized[] = {[1] = {.byte = (uint8_t)own.whole},
                 [2] = {.half = (uint16_t)own.whole},
                 [3] = {.real = is_real ? (float)own.real : 0},
                 [4] = {.word = (uint32_t)own.whole},
                 [8] = {.whole = own}};
    memcpy(parameter, &sized[is_real && size == sizeof(float) ? 3 : size], size);
}

// Each function has one with the same parameters, which gives them their values and passes them on.
#define TAKE(name) \
    take((void *)&(name), sizeof(name), _Generic(name, float : true, default : false))
#define ZERO(name) 0
#define ITSELF(name) name
#define TAKEN(...) EACH(TAKE, __VA_ARGS__)
#define ZEROS(...) EACH(ZERO, __VA_ARGS__)
#define PASSED(...) EACH(ITSELF, __VA_ARGS__)
#define PROCEDURE(result, name, parameters, arguments)                  \
    static void pass_on_##name parameters {                             \
        typedef result function parameters;                             \
        TAKEN arguments;                                                \
        (void)((function *)eglGetProcAddress(#name))(PASSED arguments); \
    }                                                                   \
    static void call_##name(void) {                                     \
        pass_on_##name(ZEROS arguments);                                \
    }
#define FUNCTION PROCEDURE
#include "gl_registry.inc"
#undef PROCEDURE

static const struct {
    const char *name, *parameters;
    void (*call)(void);
} functions[] = {
#define PROCEDURE(result, name, parameters, arguments) {#name, #parameters, call_##name},
#include "gl_registry.inc" // NOLINT(readability-duplicate-include)
};

// Those of each function's last call that had no wrong enum.
static argument accepted[COUNT_OF(functions)][MOST_ARGUMENTS];

void forget_accepted_calls(void) {
    memset(accepted, 0, sizeof accepted);
}

typedef struct parameter_list {
    char text[512];
    const char *each[MOST_ARGUMENTS];
    uint32_t count;
} parameter_list;

static void split(const char *parameters, parameter_list *list) {
    memcpy(list->text, parameters, strlen(parameters) + 1);
    list->count = 0;
    char *rest;
    for (char *own = strtok_r(list->text, "(,)", &rest); own && strcmp(own, "void") != 0;
         own = strtok_r(NULL, "(,)", &rest)) {
        list->each[list->count++] = own;
    }
}

void make_any_call(sequence *self) {
    const uint32_t chosen = random_below(&self->random, COUNT_OF(functions));
    const char *name = functions[chosen].name;
    parameter_list list;
    split(functions[chosen].parameters, &list);
    argument arguments[MOST_ARGUMENTS];
    memcpy(arguments, accepted[chosen], sizeof arguments);
    GLenum error = GL_INVALID_ENUM;
    for (uint32_t try = 0; error == GL_INVALID_ENUM && try < MOST_TRIES; try++) {
        for (uint32_t index = 0; index < list.count; index++) {
            const bool is_enum =
                strstr(list.each[index], "GLenum") && !strchr(list.each[index], '*');
            const bool changes = !is_enum                        ? try == 0
                                 : accepted[chosen][index].whole ? index == try % list.count
                                                                 : one_in(self, 2);
            arguments[index] = is_enum && accepted[chosen][index].whole ? accepted[chosen][index]
                                                                        : arguments[index];
            if (changes && !choose_argument(self, name, list.each[index], &arguments[index])) {
                return;
            }
        }
        next_argument = arguments;
        functions[chosen].call();
        error = glGetError();
    }
    if (error != GL_INVALID_ENUM) {
        memcpy(accepted[chosen], arguments, sizeof arguments);
    }
    assert_true(error == GL_NO_ERROR || (error >= GL_INVALID_ENUM && error < GL_CONTEXT_LOST));
    self->accepted += error == GL_NO_ERROR;
    self->refused += error != GL_NO_ERROR;
    add_to_hash(self, &error, sizeof error);
    if (!strstr(name, "Pointerv")) {
        add_to_hash(self, self->answer, 256);
    }
    memset(self->answer, 0, 256);
}
