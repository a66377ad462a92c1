#include "gl_rig.h"

void rig_open(rig *self, void **state) {
    (void)gl_pair_of(state);
    *self = (rig){.soup = random_mesh(KT_TRIANGLES, 16, 1),
                  .square = square_mesh(),
                  .uniforms = kt_surface_uniforms_default(),
                  .frame = {RIG_WIDTH, RIG_HEIGHT, false, self->passes, .pass_count = 1}};
    self->uniforms.translucent = 1;
    for (size_t index = 0; index < COUNT_OF(self->passes); index++) {
        self->draws[index] = (kt_draw){
            .mesh = self->soup, .shader = &kt_shader_surface, .uniforms = &self->uniforms};
        self->passes[index] = (kt_pass){.clear_color = {0.2f, 0.4f, 0.6f, 0.8f},
                                        .clear_depth = 1,
                                        .draws = &self->draws[index],
                                        .draw_count = 1};
    }
}

void rig_show(rig *self, uint32_t pass, const kt_texture *texture) {
    self->draws[pass].mesh = self->square;
    self->draws[pass].samplers[KT_SLOT_COLOR] = (kt_sampler){texture, .filter = KT_NEAREST};
    self->frame.pass_count = pass + 1;
}

void rig_close(rig *self) {
    kt_mesh_release(self->soup);
    kt_mesh_release(self->square);
}
