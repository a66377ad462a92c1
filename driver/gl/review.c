// Mistakes that GL has no error for, which show only as a wrong picture. They are looked for only
// while someone listens.
#include "buffers.h"
#include "draws.h"
#include "framebuffers.h"
#include "programs.h"

static void review_uniforms(gl_context *gl, const gl_executable *executable) {
    uint32_t samplers = 0;
    for (uint32_t index = 0; index < executable->uniforms.count; index++) {
        const gl_variable *own = variable_at(&executable->uniforms, index);
        // A lone sampler is commonly left at unit 0.
        const bool matters = own->numbers || (samplers += !own->was_set) > 1;
        if (own->location >= 0 && !own->was_set && matters) {
            kt_drv_warn(gl, "the uniform %s of %s was never set, so it is 0", own->name,
                        TITLE(gl->program));
        }
    }
}

static void review_attribute(gl_context *gl, const kt_glsl_port *port, index_span vertices,
                             uint32_t instances) {
    const gl_attribute *own = &gl->vertex_array->attributes[port->location];
    const GLenum constant = gl->constants[port->location].type;
    const bool is_whole =
        own->enabled ? own->stream.use == KT_AS_BITS : constant && constant != GL_FLOAT;
    if (!own->enabled && !constant) {
        kt_drv_warn(
            gl, "the attribute %s is (0, 0, 0, 1) throughout; call glEnableVertexAttribArray(%u)",
            port->name, port->location);
    } else if (is_whole != (kt_uniform_shape_of(port->type).scalar != KT_UNIFORM_FLOAT)) {
        kt_drv_warn(gl, "the attribute %s is given %s, which it reads as mere bits", port->name,
                    is_whole ? "integers" : "floats, by glVertexAttribPointer without the I");
    }
    const int64_t last =
        own->stream.divisor ? (instances - 1) / own->stream.divisor : vertices.end - 1;
    const double end =
        (double)(uintptr_t)own->pointer + (double)last * own->stream.stride + own->element_bytes;
    if (own->enabled && own->buffer && end > (double)size_of_buffer(own->buffer)) {
        kt_drv_warn(gl, "the attribute %s reads past the end of %s, and gets zeros there",
                    port->name, TITLE(own->buffer));
    }
}

static void review_state(gl_context *gl, const target_set *targets) {
    const gl_state *state = &gl->state;
    const gl_framebuffer *framebuffer = gl->draw_framebuffer;
    if (state->rasterizer_discard) {
        return;
    }
    if (state->viewport.width == 0 || state->viewport.height == 0) {
        kt_drv_warn(gl, "the viewport is empty, so nothing is drawn; call glViewport");
    }
    if (state->depth_test && state->depth_function != GL_ALWAYS &&
        !targets->at[KT_DEPTH_TARGET].store) {
        kt_drv_warn(gl, "the depth test is on, but does nothing: %s has no depth",
                    TITLE(framebuffer));
    }
    if (state->stencil_test && !targets->at[KT_STENCIL_TARGET].store) {
        kt_drv_warn(gl, "the stencil test is on, but does nothing: %s has no stencil",
                    TITLE(framebuffer));
    }
    if (state->line_smooth || state->polygon_smooth) {
        kt_drv_warn(gl, "Karat smooths no lines or polygons, except by multisampling");
    }
    const kt_glsl_interface *interface = gl->program->executable->interface;
    for (uint32_t index = 0; index < interface->output_count; index++) {
        const kt_glsl_port *port = &interface->outputs[index];
        const gl_format *format = kt_drv_drawn_format(framebuffer, port->location);
        if (format && targets->at[port->location].store &&
            holds_integers(format) !=
                (kt_uniform_shape_of(port->type).scalar != KT_UNIFORM_FLOAT)) {
            kt_drv_warn(gl, "the output %s is a %s, but its target holds %s", port->name,
                        kt_uniform_shape_of(port->type).name, ENUM(format->name));
        }
    }
}

void kt_drv_review_draw(gl_context *gl, const target_set *targets, const gl_draw_call *call) {
    const gl_executable *executable = gl->program->executable;
    const index_span vertices = kt_drv_vertex_span(gl, call);
    review_uniforms(gl, executable);
    for (uint32_t index = 0; index < executable->inputs->attribute_count; index++) {
        review_attribute(gl, &executable->inputs->attributes[index], vertices,
                         call->streams.instance_count);
    }
    review_state(gl, targets);
}
