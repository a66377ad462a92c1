#include "census.h"

#include "tape.h"

#include <string.h>

#define UP_TO(last) ((2U << (last)) - 1)

static tally *tally_of(census *c, const char *owner, const char *setting, uint32_t wanted) {
    tally fresh = {.wanted = wanted};
    (void)snprintf(fresh.name, sizeof fresh.name, "%s %s", owner, setting);
    for (uint32_t i = 0; i < c->count; i++) {
        if (strcmp(c->tallies[i].name, fresh.name) == 0) {
            return &c->tallies[i];
        }
    }
    if (c->count == MAX_TALLIES) {
        give_up("the census", "too many settings");
    }
    c->tallies[c->count] = fresh;
    return &c->tallies[c->count++];
}

static void see(census *c, const char *setting, uint32_t value, uint32_t wanted) {
    tally_of(c, "the", setting, wanted)->seen |= 1U << value;
}

// The PBR shaders share the block of the others, but not all its meanings.
static bool plays_no_part(const kt_shader *shader, const char *field) {
    return (shader == &kt_shader_pbr || shader == &kt_shader_pbr_cutout) &&
           (strcmp(field, "shading") == 0 || strncmp(field, "filter.", 7) == 0);
}

// A shader's integers choose its variants. Those that are not listed count as off or on.
static void see_variants(census *c, const kt_shader *shader, kt_layout layout, const char *values) {
    enum { QUANTITY = -1 };
    static const struct {
        const char *name;
        int32_t last;
    } choices[] = {
        {"shading", KT_CEL},    {"kind", KT_SPOT_LIGHT},          {"shadow.kind", KT_SHADOW_VSM},
        {"preset", KT_FXAA_39}, {"filter.pivot_count", QUANTITY}, {"shadow.x", QUANTITY},
        {"shadow.y", QUANTITY}, {"shadow.size", QUANTITY}};
    for (const kt_uniform *f = layout.fields; f < layout.fields + layout.field_count; f++) {
        int32_t last = 1, value;
        for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
            last = strcmp(choices[i].name, f->name) == 0 ? choices[i].last : last;
        }
        if (f->type == KT_UNIFORM_INT && last != QUANTITY && !plays_no_part(shader, f->name)) {
            tally *t = tally_of(c, shader->name, f->name, UP_TO(last));
            if (values) {
                memcpy(&value, values + f->offset, sizeof value);
                t->seen |= 1U << (last == 1 ? value != 0 : value);
            }
        }
    }
}

static void see_draw(census *c, const kt_draw *d) {
    see(c, "topology", kt_mesh_describe(d->mesh)->topology, UP_TO(KT_POINTS));
    see(c, "culling", d->cull, UP_TO(KT_CULL_FRONT));
    see(c, "depth test", d->depth.test, UP_TO(KT_NEVER));
    see(c, "stencil operation", d->stencil.enabled ? d->stencil.front.pass : 0,
        UP_TO(KT_STENCIL_DECREMENT_WRAP));
    const kt_blend_equation blend = d->blend.enabled ? d->blend.color : (kt_blend_equation){0};
    see(c, "source factor", blend.source, UP_TO(KT_SRC_ALPHA_SATURATE));
    see(c, "destination factor", blend.destination, UP_TO(KT_SRC_ALPHA_SATURATE));
    see(c, "blend operation", blend.op, UP_TO(KT_BLEND_MAX));
    if (!d->shader || d->shader->program) {
        return;
    }
    const kt_sampler *first = d->samplers;
    if (first->texture) {
        static const char *const filters[] = {"trilinear format", "linear format",
                                              "nearest format"};
        see(c, filters[first->filter], kt_texture_format(first->texture), UP_TO(KT_DEPTH32F));
        see(c, "wrap", first->wrap_u, UP_TO(KT_MIRROR));
    }
    tally_of(c, d->shader->name, "in use", 2)->seen = 2;
    see_variants(c, d->shader, d->shader->uniforms, d->uniforms);
    for (size_t i = 0; i < d->record_count; i++) {
        const kt_layout record = d->shader->record;
        see_variants(c, d->shader, record, (const char *)d->records + i * record.size);
    }
}

void census_add(census *c, const kt_frame *frame, kt_output_format output) {
    see(c, "output format", output, UP_TO(KT_OUTPUT_RGB565));
    for (const kt_pass *p = frame->passes; p < frame->passes + frame->pass_count; p++) {
        const kt_format own = p->depth_only ? KT_DEPTH32F : frame->srgb ? KT_SRGBA8 : KT_RGBA8;
        see(c, "target format", p->color ? kt_texture_format(p->color) : own, UP_TO(KT_DEPTH32F));
        see(c, "samples", p->samples, 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8);
        see(c, "convention", p->convention, UP_TO(KT_VULKAN));
        for (uint32_t i = 0; i < p->draw_count; i++) {
            see_draw(c, &p->draws[i]);
        }
    }
}

bool census_is_complete(census *c) {
    for (const kt_shader *const *stock = kt_stock_shaders(); *stock; stock++) {
        (void)tally_of(c, (*stock)->name, "in use", 2);
        see_variants(c, *stock, (*stock)->record, NULL);
    }
    bool complete = true;
    for (const tally *t = c->tallies; t < c->tallies + c->count; t++) {
        for (uint32_t missing = t->wanted & ~t->seen; missing; missing &= missing - 1) {
            (void)fprintf(stderr, "no frame has %s = %d\n", t->name, __builtin_ctz(missing));
            complete = false;
        }
    }
    return complete;
}
