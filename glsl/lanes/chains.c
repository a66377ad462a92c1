// Each link is a function that takes a row in its arguments, and jumps on to the next with its
// result there. So the row stays in registers, and each link has a jump of its own to predict.
#include "machine.h"

#ifndef KT_TRACE

#define EACH(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#define PARAMETER(index) kt_float x##index
#define ARGUMENT(index) x##index
#define PARAMETERS const kt_glsl_step *step, kt_float *memory, EACH(PARAMETER)

typedef const kt_glsl_step *handler(PARAMETERS);
static handler *const handlers[KT_GLSL_LINK_COUNT * KT_GLSL_FORMS];

// clang-format off
OPERATION(BACK_SUB, do_SUB(y, x, z))
OPERATION(BACK_DIV, do_DIV(y, x, z))
OPERATION(BACK_MIN, do_MIN(y, x, z))
OPERATION(BACK_MAX, do_MAX(y, x, z))
OPERATION(BACK_LESS, do_LESS(y, x, z))
OPERATION(BACK_AND_NOT, do_AND_NOT(y, x, z))
OPERATION(MUL_ADD, x * y + z)
OPERATION(ADD_MUL, x + y * z)
OPERATION(SUB_MUL, x - y * z)
// clang-format on

#define LOAD(index) x##index = from[index]
#define STORE(index) to[index] = x##index
#define APPLY(name, index) x##index = do_##name(x##index, y[(index)*y_stride], z[(index)*z_stride])

#define HANDLER(name, form)                                                           \
    static const kt_glsl_step *name##_##form(PARAMETERS) {                            \
        enum { y_stride = !((form)&KT_GLSL_Y_IS_UNIFORM) && operands_of_##name > 0 }; \
        enum { z_stride = !((form)&KT_GLSL_Z_IS_UNIFORM) && operands_of_##name > 1 }; \
        const kt_float *y = memory + step->in[1], *z = memory + step->in[2];          \
        if ((form)&KT_GLSL_LOADS) {                                                   \
            const kt_float *from = memory + step->in[0];                              \
            EACH(LOAD);                                                               \
        }                                                                             \
        APPLY(name, 0), APPLY(name, 1), APPLY(name, 2), APPLY(name, 3);               \
        APPLY(name, 4), APPLY(name, 5), APPLY(name, 6), APPLY(name, 7);               \
        if ((form)&KT_GLSL_STORES) {                                                  \
            kt_float *to = memory + step->out;                                        \
            EACH(STORE);                                                              \
        }                                                                             \
        return handlers[step[1].handler](step + 1, memory, EACH(ARGUMENT));           \
    }

// The forms of a link with 0, 1 or 2 more operands.
#define FORMS_0(f, name) f(name, 0) f(name, 1) f(name, 2) f(name, 3)
#define FORMS_1(f, name) FORMS_0(f, name) f(name, 4) f(name, 5) f(name, 6) f(name, 7)
#define FORMS_2(f, name) \
    FORMS_1(f, name)     \
    f(name, 8) f(name, 9) f(name, 10) f(name, 11) f(name, 12) f(name, 13) f(name, 14) f(name, 15)

#define HANDLERS(name, count)              \
    enum { operands_of_##name = (count) }; \
    FORMS_##count(HANDLER, name)
KT_GLSL_LINKS(HANDLERS)

// NOLINTNEXTLINE(readability-non-const-parameter)
static const kt_glsl_step *leave_chain(PARAMETERS) {
#define UNUSED(index) (void)x##index
    (void)memory, EACH(UNUSED);
    return step;
}

#define ENTRY(name, form) [KT_GLSL_LINK_##name * KT_GLSL_FORMS + (form)] = name##_##form,
#define ENTRIES(name, count) FORMS_##count(ENTRY, name)
static handler *const handlers[] = {leave_chain, KT_GLSL_LINKS(ENTRIES)};

void kt_glsl_run_chains(machine *m) {
#define NOTHING(index) ((kt_float){0})
    for (const kt_glsl_step *step = m->routine->body; step;) {
        if (step->handler) {
            step = handlers[step->handler](step, m->memory, EACH(NOTHING));
        } else if (step->code == KT_GLSL_CALL) {
            call_machine_code(m, step++);
        } else if (step->is_single) {
            step = kt_glsl_run_singles(m, step);
        } else if (step->code < KT_GLSL_ARITHMETIC_COUNT) {
            kt_glsl_calculate(m, step++);
        } else if (step->code == KT_GLSL_READ) {
            kt_glsl_read(m, step++);
        } else if (is_port(step->code)) {
            step = kt_glsl_run_ports(m, step);
        } else {
            step = kt_glsl_run_step(m, step);
        }
    }
}

#endif
