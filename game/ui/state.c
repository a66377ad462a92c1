// The UI's life, and what may be asked of it at any time.
#include "state.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

kt_ui *kt_ui_create(kt_error *error) {
    kt_ui *ui = calloc(1, sizeof *ui);
    if (!ui) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    ui->uniforms = kt_surface_uniforms_default();
    ui->uniforms.translucent = true;
    if (!(ui->atlas = kt_font_atlas(error))) {
        free(ui);
        return NULL;
    }
    return ui;
}

void kt_ui_destroy(kt_ui *ui) {
    if (ui) {
        kt_texture_release(ui->atlas);
        kt_mesh_release(ui->mesh);
        free(ui->quads.items);
        free(ui->widgets.items);
        free(ui->corners.items);
        free(ui->indices.items);
        free(ui);
    }
}

uint64_t kt_ui_id(const char *name) {
    return name ? XXH3_64bits(name, strlen(name)) | 1 : 0;
}

void *kt_ui_push(kt_ui *ui, kt_array *list, size_t item_size) {
    void *item = kt_array_push(list, item_size, NULL);
    ui->out_of_memory |= !item;
    return item;
}

kt_rect kt_ui_screen(const kt_ui *ui) {
    return ui->screen;
}

int32_t kt_ui_scale(const kt_ui *ui) {
    return ui->setup.scale;
}

bool kt_ui_typing(const kt_ui *ui) {
    return ui->entry.owner.panel != 0;
}

bool kt_ui_blocking(const kt_ui *ui) {
    return ui->claims.modal || kt_ui_typing(ui);
}

bool kt_ui_adjusting(const kt_ui *ui) {
    return ui->stepping || (ui->drag.owner.panel && kt_held(&ui->controls, KT_ACTION_CLICK));
}

uint64_t kt_ui_hash(const kt_ui *ui) {
    return XXH3_64bits_withSeed(ui->quads.items, ui->quads.count * sizeof(kt_quad),
                                (uint64_t)ui->setup.scale);
}
