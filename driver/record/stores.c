// Counted memory, which is copied when it must change while the pending frame reads it.
#include "record.h"

#include <stdlib.h>
#include <string.h>

// Copying more than this costs more than breaking a pass in two.
enum { MOST_COPIED_BYTES = 8 << 20 };

void *kt_drv_create(size_t size, void (*clear)(void *self)) {
    resource *self = calloc(1, size);
    if (self) {
        *self = (resource){.references = 1, .clear = clear};
    }
    return self;
}

void *kt_drv_retain(void *self) {
    if (self) {
        ((resource *)self)->references++;
    }
    return self;
}

void kt_drv_release(void *self) {
    resource *own = self;
    if (own && --own->references == 0) {
        if (own->clear) {
            own->clear(own);
        }
        free(own);
    }
}

byte_store *kt_drv_create_bytes(size_t size, const void *data) {
    byte_store *store = data ? malloc(sizeof *store + size) : calloc(1, sizeof *store + size);
    if (store) {
        *store = (byte_store){{.references = 1}, size};
    }
    if (store && data) {
        memcpy(store->data, data, size);
    }
    return store;
}

static void clear_texels(void *self) {
    const texel_store *store = self;
    kt_texture_release(store->texels);
    kt_texture_release(store->stencil);
}

// It takes the textures.
static texel_store *store_of(kt_texture *texels, kt_texture *stencil, bool has_stencil) {
    const bool is_whole = texels && (stencil || !has_stencil);
    texel_store *store = is_whole ? kt_drv_create(sizeof *store, clear_texels) : NULL;
    if (!store) {
        clear_texels(&(texel_store){.texels = texels, .stencil = stencil});
        return NULL;
    }
    store->texels = texels;
    store->stencil = stencil;
    return store;
}

texel_store *kt_drv_create_texels(kt_texture_desc desc, bool has_stencil) {
    kt_texture *texels = kt_texture_create(&desc, NULL);
    desc.format = KT_STENCIL8;
    return store_of(texels, has_stencil ? kt_texture_create(&desc, NULL) : NULL, has_stencil);
}

texel_store *kt_drv_copy_texels(const texel_store *store) {
    return store_of(kt_texture_copy(store->texels, NULL),
                    store->stencil ? kt_texture_copy(store->stencil, NULL) : NULL, store->stencil);
}

uint64_t kt_drv_texel_bytes(const texel_store *store) {
    const kt_level first = kt_texture_level(store->texels, 0);
    return (uint64_t)first.stride * first.height * kt_texture_layer_count(store->texels, 0);
}

bool kt_drv_own_texels(texel_store *store, bool is_total) {
    kt_drv_limit_frame();
    if (kt_drv_is_held(store)) {
        kt_drv_catch_up();
    }
    if (!kt_drv_is_used(store)) {
        return true;
    }
    if (!is_total && (kt_drv_is_written(store) || kt_drv_texel_bytes(store) > MOST_COPIED_BYTES)) {
        kt_drv_finish();
        return true;
    }
    texel_store *other =
        is_total ? kt_drv_create_texels(kt_texture_describe(store->texels), store->stencil)
                 : kt_drv_copy_texels(store);
    const bool is_kept = other && kt_drv_use(other, false);
    if (is_kept) {
        // The frame keeps the old textures, and all images in the store get the new ones.
        const texel_store old = *store;
        *store = (texel_store){
            {old.resource.references, clear_texels, 0, 0}, other->texels, other->stencil};
        other->texels = old.texels;
        other->stencil = old.stencil;
        kt_drv_end_pass_into(store);
        kt_drv_weigh(kt_drv_texel_bytes(store));
    }
    kt_drv_release(other);
    return is_kept;
}
