// KHR_debug and EXT_debug_marker: messages, their filters, groups and labels.
#include "context.h"

#include <stdlib.h>

// The last rule that a message matches decides on it. GL_DONT_CARE matches everything.
typedef struct rule {
    GLenum source, type, severity;
    bool has_id, lets_through;
    GLuint id;
    GLint depth; // of the group that it ends with
} rule;

static const gl_choices sources =
    CHOICES(GL_DEBUG_SOURCE_API, GL_DEBUG_SOURCE_WINDOW_SYSTEM, GL_DEBUG_SOURCE_SHADER_COMPILER,
            GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_SOURCE_OTHER);
static const gl_choices types = CHOICES(
    GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR,
    GL_DEBUG_TYPE_PORTABILITY, GL_DEBUG_TYPE_PERFORMANCE, GL_DEBUG_TYPE_OTHER, GL_DEBUG_TYPE_MARKER,
    GL_DEBUG_TYPE_PUSH_GROUP, GL_DEBUG_TYPE_POP_GROUP);
static const gl_choices severities = CHOICES(GL_DEBUG_SEVERITY_HIGH, GL_DEBUG_SEVERITY_MEDIUM,
                                             GL_DEBUG_SEVERITY_LOW, GL_DEBUG_SEVERITY_NOTIFICATION);

void kt_drv_clear_debug(gl_debug *debug) {
    for (GLint index = 0; index < debug->logged; index++) {
        free(debug->log[index].text);
    }
    for (GLint index = 0; index < debug->depth; index++) {
        free(debug->groups[index].text);
    }
    free(debug->rules.items);
}

static bool matches(GLenum pattern, GLenum value) {
    return pattern == GL_DONT_CARE || pattern == value;
}

static bool covers(const rule *own, rule other) {
    return matches(own->source, other.source) && matches(own->type, other.type) &&
           matches(own->severity, other.severity) &&
           (!own->has_id || (other.has_id && own->id == other.id));
}

void kt_drv_send(gl_context *gl, gl_message message) {
    gl_debug *debug = &gl->debug;
    const rule *rules = debug->rules.items;
    const rule own = {message.source, message.type, message.severity, true, .id = message.id};
    bool passes = message.severity != GL_DEBUG_SEVERITY_LOW;
    for (uint32_t index = 0; index < debug->rules.count; index++) {
        passes = covers(&rules[index], own) ? rules[index].lets_through : passes;
    }
    if (!debug->output || !passes) {
        return;
    }
    if (debug->callback) {
        debug->callback(message.source, message.type, message.id, message.severity,
                        (GLsizei)strlen(message.text), message.text, debug->user);
    } else if (debug->logged < MAX_LOGGED_MESSAGES && (message.text = strdup(message.text))) {
        debug->log[debug->logged++] = message;
    }
}

// Those of its group that it makes pointless are dropped.
static bool add_rule(gl_debug *debug, rule fresh) {
    rule *rules = debug->rules.items;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < debug->rules.count; index++) {
        if (rules[index].depth < fresh.depth || !covers(&fresh, rules[index])) {
            rules[kept++] = rules[index];
        }
    }
    debug->rules.count = kept;
    rule *slot = KT_PUSH(&debug->rules, rule, NULL);
    if (slot) {
        *slot = fresh;
    }
    return slot;
}

void kt_glDebugMessageControl(gl_context *gl, GLenum source, GLenum type, GLenum severity,
                              GLsizei count, const GLuint *ids, GLboolean enabled) {
    bool goes_on =
        (source == GL_DONT_CARE || AMONG(sources, source)) &&
        (type == GL_DONT_CARE || AMONG(types, type)) &&
        (severity == GL_DONT_CARE || AMONG(severities, severity)) && NOT_NEGATIVE(count) &&
        (count == 0 ||
         (ALLOWED(source != GL_DONT_CARE && type != GL_DONT_CARE && severity == GL_DONT_CARE,
                  "ids need a source and a type, and no severity") &&
          GIVEN(ids)));
    for (GLsizei index = 0; goes_on && index < (count ? count : 1); index++) {
        const rule fresh = {
            source, type, severity, count > 0, enabled, count ? ids[index] : 0, gl->debug.depth};
        goes_on = ALLOCATED(add_rule(&gl->debug, fresh));
    }
}

void kt_glDebugMessageCallback(gl_context *gl, GLDEBUGPROC callback, const void *user) {
    gl->debug.callback = callback;
    gl->debug.user = user;
}

void kt_glGetPointerv(gl_context *gl, GLenum name, void **result) {
    if (ONE_OF(name, GL_DEBUG_CALLBACK_FUNCTION, GL_DEBUG_CALLBACK_USER_PARAM) && GIVEN(result)) {
        *result = name == GL_DEBUG_CALLBACK_FUNCTION ? (void *)gl->debug.callback
                                                     : (void *)gl->debug.user;
    }
}

// For free(). A negative length means up to a NUL. NULL after an error.
static char *copy_text(gl_context *gl, const GLchar *text, GLsizei length, size_t limit) {
    char *copy = NULL;
    if (GIVEN(text)) {
        const size_t size = length < 0 ? strlen(text) : (size_t)length;
        (void)(VALUE(size < limit, "the text is longer than %zu bytes", limit - 1) &&
               ALLOCATED((copy = strndup(text, size))));
    }
    return copy;
}

static bool check_own_source(gl_context *gl, GLenum source) {
    return ONE_OF(source, GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_SOURCE_THIRD_PARTY);
}

void kt_glDebugMessageInsert(gl_context *gl, GLenum source, GLenum type, GLuint id, GLenum severity,
                             GLsizei length, const GLchar *text) {
    gl_message message = {source, type, severity, id, NULL};
    if (check_own_source(gl, source) && AMONG(types, type) && AMONG(severities, severity) &&
        (message.text = copy_text(gl, text, length, MAX_MESSAGE_BYTES))) {
        kt_drv_send(gl, message);
        free(message.text);
    }
}

#define PUT(array, value) ((array) ? (void)((array)[taken] = (value)) : (void)0)

GLuint kt_glGetDebugMessageLog(gl_context *gl, GLuint count, GLsizei room, GLenum *out_sources,
                               GLenum *out_types, GLuint *ids, GLenum *out_severities,
                               GLsizei *lengths, GLchar *texts) {
    gl_debug *debug = &gl->debug;
    GLuint taken = 0;
    for (; (!texts || NOT_NEGATIVE(room)) && taken < count && debug->logged > 0; taken++) {
        const gl_message first = debug->log[0];
        const GLsizei size = (GLsizei)strlen(first.text) + 1;
        if (texts && size > room) {
            break;
        }
        if (texts) {
            texts = (char *)memcpy(texts, first.text, (size_t)size) + size;
            room -= size;
        }
        PUT(out_sources, first.source);
        PUT(out_types, first.type);
        PUT(ids, first.id);
        PUT(out_severities, first.severity);
        PUT(lengths, size);
        free(first.text);
        memmove(debug->log, debug->log + 1, (size_t)--debug->logged * sizeof first);
        debug->log[debug->logged] = (gl_message){0};
    }
    return taken;
}

// --- Groups, which name the draws in them --------------------------------------------------------

void kt_glPushDebugGroup(gl_context *gl, GLenum source, GLuint id, GLsizei length,
                         const GLchar *text) {
    gl_debug *debug = &gl->debug;
    gl_message message = {source, GL_DEBUG_TYPE_PUSH_GROUP, GL_DEBUG_SEVERITY_NOTIFICATION, id,
                          NULL};
    if (check_own_source(gl, source) &&
        CHECK(debug->depth < MAX_GROUP_DEPTH, GL_STACK_OVERFLOW, "groups nest too deeply") &&
        (message.text = copy_text(gl, text, length, MAX_MESSAGE_BYTES))) {
        debug->groups[debug->depth++] = message;
        kt_drv_send(gl, message);
    }
}

void kt_glPopDebugGroup(gl_context *gl) {
    gl_debug *debug = &gl->debug;
    if (!CHECK(debug->depth > 1, GL_STACK_UNDERFLOW, "no group is open")) {
        return;
    }
    gl_message message = debug->groups[--debug->depth];
    const rule *rules = debug->rules.items;
    while (debug->rules.count > 0 && rules[debug->rules.count - 1].depth > debug->depth) {
        debug->rules.count--;
    }
    message.type = GL_DEBUG_TYPE_POP_GROUP;
    kt_drv_send(gl, message);
    free(message.text);
}

// Markers are groups and messages that never raise an error. Their length may be 0 for up to a NUL.
static GLsizei length_of_marker(const GLchar *text, GLsizei length) {
    return (GLsizei)strnlen(text, length > 0 && length < MAX_MESSAGE_BYTES ? (size_t)length
                                                                           : MAX_MESSAGE_BYTES - 1);
}

void kt_glInsertEventMarker(gl_context *gl, GLsizei length, const GLchar *text) {
    if (text) {
        kt_glDebugMessageInsert(gl, GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_MARKER, 0,
                                GL_DEBUG_SEVERITY_NOTIFICATION, length_of_marker(text, length),
                                text);
    }
}

void kt_glPushGroupMarker(gl_context *gl, GLsizei length, const GLchar *text) {
    text = text ? text : "";
    if (gl->debug.depth < MAX_GROUP_DEPTH) {
        kt_glPushDebugGroup(gl, GL_DEBUG_SOURCE_APPLICATION, 0, length_of_marker(text, length),
                            text);
    }
}

void kt_glPopGroupMarker(gl_context *gl) {
    if (gl->debug.depth > 1) {
        kt_glPopDebugGroup(gl);
    }
}

// --- Labels --------------------------------------------------------------------------------------

static gl_object *labelled(gl_context *gl, GLenum kind, GLuint name) {
    static const gl_choices kinds =
        CHOICES(GL_BUFFER, GL_TEXTURE, GL_RENDERBUFFER, GL_SAMPLER, GL_SHADER, GL_PROGRAM,
                GL_FRAMEBUFFER, GL_VERTEX_ARRAY, GL_QUERY, GL_TRANSFORM_FEEDBACK);
    static const gl_class *const classes[] = {
        &kt_drv_buffers, &kt_drv_textures, &kt_drv_renderbuffers, &kt_drv_samplers,
        &kt_drv_shaders, &kt_drv_programs, &kt_drv_framebuffers,  &kt_drv_vertex_arrays,
        &kt_drv_queries, &kt_drv_feedbacks};
    if (!AMONG(kinds, kind)) {
        return NULL;
    }
    const gl_class *class = classes[index_in(&kinds, kind)];
    gl_object *object = kt_drv_find(gl, class, name);
    return VALUE(object, "there is no %s %u", class->noun, name) ? object : NULL;
}

static gl_object *labelled_sync(gl_context *gl, const void *handle) {
    gl_object *object = kt_drv_find_sync(gl, handle);
    return VALUE(object, "there is no sync object %p", handle) ? object : NULL;
}

static void set_label(gl_context *gl, gl_object *object, GLsizei length, const GLchar *text) {
    char *label = NULL;
    if (object && (!text || (label = copy_text(gl, text, length, MAX_LABEL_BYTES)))) {
        free(object->label);
        object->label = label;
    }
}

static void get_label(gl_context *gl, const gl_object *object, GLsizei room, GLsizei *length,
                      GLchar *text) {
    char whole[MAX_LABEL_BYTES];
    if (object && NOT_NEGATIVE(room)) {
        const bool measures = !text || room == 0;
        kt_drv_reply_text(gl, object->label, measures ? MAX_LABEL_BYTES : room, length,
                          measures ? whole : text);
    }
}

void kt_glObjectLabel(gl_context *gl, GLenum kind, GLuint name, GLsizei length,
                      const GLchar *text) {
    set_label(gl, labelled(gl, kind, name), length, text);
}

void kt_glObjectPtrLabel(gl_context *gl, const void *handle, GLsizei length, const GLchar *text) {
    set_label(gl, labelled_sync(gl, handle), length, text);
}

void kt_glGetObjectLabel(gl_context *gl, GLenum kind, GLuint name, GLsizei room, GLsizei *length,
                         GLchar *text) {
    get_label(gl, labelled(gl, kind, name), room, length, text);
}

void kt_glGetObjectPtrLabel(gl_context *gl, const void *handle, GLsizei room, GLsizei *length,
                            GLchar *text) {
    get_label(gl, labelled_sync(gl, handle), room, length, text);
}
