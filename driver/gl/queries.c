// Query objects: sections 2.14 and 6.1.7 of ES 3.0. Asking for a result draws the frame, so every
// result is available at once.
#include "context.h"

static gl_query **active_for(gl_context *gl, GLenum target) {
    return ONE_OF(target, GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE,
                  GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN)
               ? &gl->queries[target == GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN ? FEEDBACK_QUERY
                                                                                 : OCCLUSION_QUERY]
               : NULL;
}

static bool is_active(const gl_context *gl, const gl_query *query) {
    return gl->queries[OCCLUSION_QUERY] == query || gl->queries[FEEDBACK_QUERY] == query;
}

static void clear_query(void *self) {
    kt_drv_release(((gl_query *)self)->tally);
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

void kt_glBeginQuery(gl_context *gl, GLenum target, GLuint name) {
    gl_query **active = active_for(gl, target), *query;
    if (!active || !ALLOWED(!*active, "%s is active already", TITLE(*active)) ||
        !(query = kt_drv_generated(gl, &kt_drv_queries, name)) ||
        !ALLOWED(!query->target || query->target == target, "%s is one of %s", TITLE(query),
                 ENUM(query->target))) {
        return;
    }
    gl_tally *tally = kt_drv_create(sizeof *tally, NULL);
    if (ALLOCATED(tally)) {
        kt_drv_release(query->tally);
        query->tally = tally;
        query->target = target;
        HOLD(*active, query);
    }
}

void kt_glEndQuery(gl_context *gl, GLenum target) {
    gl_query **active = active_for(gl, target);
    if (active &&
        ALLOWED(*active && (*active)->target == target, "no query of %s is active", ENUM(target))) {
        HOLD(*active, NULL);
    }
}

void kt_glGetQueryiv(gl_context *gl, GLenum target, GLenum name, GLint *result) {
    gl_query **active = active_for(gl, target);
    if (active && ONE_OF(name, GL_CURRENT_QUERY)) {
        const bool is_own = *active && (*active)->target == target;
        kt_drv_reply(gl, one_number(is_own ? name_of(*active) : 0), AS_INT, result);
    }
}

void kt_glGetQueryObjectuiv(gl_context *gl, GLuint id, GLenum name, GLuint *result) {
    const gl_query *query = kt_drv_find(gl, &kt_drv_queries, id);
    if (!ALLOWED(query && query->tally, "there is no query %u that has run", id) ||
        !ALLOWED(!is_active(gl, query), "%s is still active", TITLE(query)) ||
        !ONE_OF(name, GL_QUERY_RESULT, GL_QUERY_RESULT_AVAILABLE)) {
        return;
    }
    double answer = GL_TRUE;
    if (name == GL_QUERY_RESULT) {
        kt_drv_await(query->tally);
        const kt_counts *counts = &query->tally->counts;
        answer = query->target == GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN
                     ? (double)counts->captured_primitives
                     : counts->samples > 0;
    }
    kt_drv_reply(gl, one_number(answer), AS_UINT, result);
}
