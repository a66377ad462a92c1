// Query objects: sections 2.14 and 6.1.7 of ES 3.0, and 2.15 and 5.1 of GL 3.3. Asking for a result
// draws the frame, so every result is available at once.
#include "context.h"

#include <stdlib.h>
#include <time.h>

static gl_query **active_for(gl_context *gl, GLenum target) {
    static const gl_choices targets =
        CHOICES(GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE,
                GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, GL_SAMPLES_PASSED,
                GL_PRIMITIVES_GENERATED, GL_TIME_ELAPSED);
    static const int kinds[] = {OCCLUSION_QUERY, OCCLUSION_QUERY,  FEEDBACK_QUERY,
                                OCCLUSION_QUERY, PRIMITIVES_QUERY, TIME_QUERY};
    return AMONG_FOR_API(targets, 3, target) ? &gl->queries[kinds[index_in(&targets, target)]]
                                             : NULL;
}

static bool check_inactive(gl_context *gl, const gl_query *query) {
    bool is_active = false;
    for (int kind = 0; kind < QUERY_KINDS; kind++) {
        is_active |= gl->queries[kind] == query;
    }
    return ALLOWED(!is_active, "%s is still active", TITLE(query));
}

static void forget_tallies(gl_query *query) {
    while (query->tallies.count > 0) {
        kt_drv_release(((gl_tally **)query->tallies.items)[--query->tallies.count]);
    }
}

static void clear_query(void *self) {
    forget_tallies(self);
    free(((gl_query *)self)->tallies.items);
}

// A draw adds to one tally, which all the queries that are active share.
static void begin_tally(gl_context *gl) {
    HOLD(gl->tally, NULL);
    for (int kind = 0; kind < TIME_QUERY; kind++) {
        gl_query *query = gl->queries[kind];
        gl->tally = gl->tally || !query ? gl->tally : kt_drv_create(sizeof *gl->tally, NULL);
        gl_tally **slot = query && gl->tally ? KT_PUSH(&query->tallies, gl_tally *, NULL) : NULL;
        if (query && ALLOCATED(slot)) {
            *slot = kt_drv_retain(gl->tally);
        }
    }
}

// It is the program's clock, so `karat run --clock` stops it too.
int64_t kt_drv_nanoseconds(void) {
    struct timespec now = {0};
    kt_drv_finish();
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

const gl_class kt_drv_queries = {"query", QUERY_NAMES, sizeof(gl_query), NULL, clear_query, NULL};

void kt_glGenQueries(gl_context *gl, GLsizei count, GLuint *names) {
    kt_drv_generate(gl, &kt_drv_queries, count, names);
}

void kt_glDeleteQueries(gl_context *gl, GLsizei count, const GLuint *names) {
    kt_drv_delete(gl, &kt_drv_queries, count, names);
}

GLboolean kt_glIsQuery(gl_context *gl, GLuint name) {
    return kt_drv_exists(gl, &kt_drv_queries, name);
}

// NULL after an error.
static gl_query *query_for(gl_context *gl, GLenum target, GLuint name) {
    gl_query *query = gl->options.api == OLD_API && name
                          ? kt_drv_bindable(gl, &kt_drv_queries, name)
                          : kt_drv_generated(gl, &kt_drv_queries, name);
    if (!query ||
        !ALLOWED(!query->target || query->target == target, "%s is one of %s", TITLE(query),
                 ENUM(query->target)) ||
        !check_inactive(gl, query)) {
        return NULL;
    }
    forget_tallies(query);
    query->target = target;
    query->nanoseconds =
        target == GL_TIME_ELAPSED || target == GL_TIMESTAMP ? kt_drv_nanoseconds() : 0;
    return query;
}

void kt_glBeginQuery(gl_context *gl, GLenum target, GLuint name) {
    gl_query **active = active_for(gl, target), *query;
    if (active && ALLOWED(!*active, "%s is active already", TITLE(*active)) &&
        (query = query_for(gl, target, name))) {
        HOLD(*active, query);
        begin_tally(gl);
    }
}

void kt_glEndQuery(gl_context *gl, GLenum target) {
    gl_query **active = active_for(gl, target);
    if (active &&
        ALLOWED(*active && (*active)->target == target, "no query of %s is active", ENUM(target))) {
        (*active)->nanoseconds =
            target == GL_TIME_ELAPSED ? kt_drv_nanoseconds() - (*active)->nanoseconds : 0;
        HOLD(*active, NULL);
        begin_tally(gl);
    }
}

void kt_glQueryCounter(gl_context *gl, GLuint name, GLenum target) {
    (void)(ONE_OF(target, GL_TIMESTAMP) && query_for(gl, target, name));
}

void kt_glGetQueryiv(gl_context *gl, GLenum target, GLenum name, GLint *result) {
    gl_query *none = NULL;
    gl_query **active = is_desktop(gl) && target == GL_TIMESTAMP ? &none : active_for(gl, target);
    if (active &&
        KNOWN(name == GL_CURRENT_QUERY || (is_desktop(gl) && name == GL_QUERY_COUNTER_BITS),
              name)) {
        const bool is_own = *active && (*active)->target == target;
        kt_drv_reply(gl,
                     one_number(name == GL_QUERY_COUNTER_BITS ? 53
                                : is_own                      ? name_of(*active)
                                                              : 0),
                     AS_INT, result);
    }
}

// --- Results -------------------------------------------------------------------------------------

static double result_of(const gl_query *query) {
    uint64_t sum = (uint64_t)query->nanoseconds;
    for (uint32_t index = 0; index < query->tallies.count; index++) {
        const gl_tally *tally = ((gl_tally **)query->tallies.items)[index];
        kt_drv_await(tally);
        sum += query->target == GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN
                   ? tally->counts.captured_primitives
               : query->target == GL_PRIMITIVES_GENERATED ? tally->counts.primitives
                                                          : tally->counts.samples;
    }
    return IS_ONE_OF(query->target, GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE)
               ? sum > 0
               : (double)sum;
}

static gl_answer describe(gl_context *gl, GLuint id, GLenum name) {
    const gl_query *query = kt_drv_find(gl, &kt_drv_queries, id);
    return ALLOWED(query && query->target, "there is no query %u that has run", id) &&
                   check_inactive(gl, query) &&
                   ONE_OF(name, GL_QUERY_RESULT, GL_QUERY_RESULT_AVAILABLE)
               ? one_number(name == GL_QUERY_RESULT ? result_of(query) : GL_TRUE)
               : NO_ANSWER;
}

#define RESULT_CALL(letters, number, type)                                       \
    void kt_glGetQueryObject##letters##v(gl_context *gl, GLuint id, GLenum name, \
                                         number result[]) {                      \
        kt_drv_reply(gl, describe(gl, id, name), type, result);                  \
    }

RESULT_CALL(i, GLint, AS_INT)
RESULT_CALL(ui, GLuint, AS_UINT)
RESULT_CALL(i64, GLint64, AS_INT64)
RESULT_CALL(ui64, GLuint64, AS_INT64)

void kt_glBeginConditionalRender(gl_context *gl, GLuint id, GLenum mode) {
    const gl_query *query = kt_drv_find(gl, &kt_drv_queries, id);
    if (ALLOWED(!gl->is_conditional, "conditional rendering has begun already") &&
        VALUE(query && query->target, "there is no query %u that has run", id) &&
        KNOWN(mode >= GL_QUERY_WAIT && mode <= GL_QUERY_BY_REGION_NO_WAIT, mode) &&
        ALLOWED(IS_ONE_OF(query->target, GL_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED),
                "%s counts no samples", TITLE(query)) &&
        check_inactive(gl, query)) {
        gl->is_conditional = true;
        gl->skips_drawing = result_of(query) == 0;
    }
}

void kt_glEndConditionalRender(gl_context *gl) {
    if (ALLOWED(gl->is_conditional, "conditional rendering has not begun")) {
        gl->is_conditional = gl->skips_drawing = false;
    }
}
