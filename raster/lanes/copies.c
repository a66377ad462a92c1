// Makes a pass's copies in a tile that has been loaded.
#include "../copy.h"
#include "resolve.h"
#include "tile.h"
#include "words.h"

static kt_extent extent_in_tile(const tile *self, const kt_copy *copy) {
    const kt_extent target = {0, 0, self->plan->width - 1, self->plan->height - 1};
    return kt_copied_extent(
        copy, kt_narrowed_extent(target, (kt_rect){self->x, self->y, KT_TILE_SIZE, KT_TILE_SIZE}));
}

bool kt_has_copies(const tile *self) {
    const kt_pass *pass = self->plan->pass;
    bool has = false;
    for (uint32_t index = 0; index < pass->copy_count && !has; index++) {
        has = !kt_extent_is_empty(extent_in_tile(self, &pass->copies[index]));
    }
    return has;
}

// What each column of blocks, or each row of them, reads.
typedef struct axis_reads {
    kt_int texels[KT_TILE_SIZE / 2]; // -1: the pixel keeps its value
    kt_float coordinates[KT_TILE_SIZE / 2];
} axis_reads;

static void find_reads(kt_stretch along, int32_t start, int32_t first, int32_t last, int axis,
                       axis_reads *out) {
    const int32_t side = axis == 0 ? KT_BLOCK_WIDTH : KT_BLOCK_HEIGHT;
    const kt_int places = axis == 0 ? KT_LANE_VALUES(KT_LANE_COLUMN) : KT_LANE_VALUES(KT_LANE_ROW);
    memset(out, 0, sizeof *out);
    for (int32_t at = 0; at < KT_TILE_SIZE; at++) {
        const int32_t pixel = start + at;
        const double position =
            pixel >= first && pixel <= last ? kt_source_position(along, pixel) : -1;
        const kt_mask own = places == at % side;
        out->texels[at / side] |= own & (int32_t)position;
        out->coordinates[at / side] =
            kt_select(own, (float)(position / along.source_size), out->coordinates[at / side]);
    }
}

// A copy in one tile.
typedef struct copying {
    kt_texels source;
    const kt_target_plan *target;
    const kt_skew *skew;
    bool is_color, filters;
    uint32_t words, source_samples;
    uint32_t samples; // that differ in the result
} copying;

KT_INLINE packed converted(const copying *job, const kt_uint *words) {
    const kt_target_plan *target = job->target;
    packed out;
    if (!job->is_color || (job->source.format == target->format && !target->narrow)) {
        for (uint32_t word = 0; word < job->words; word++) {
            out.words[word] = words[word];
        }
        out.words[0] = job->is_color     ? (words[0] & target->kept_bits) | target->set_bits
                       : target->integer ? words[0]
                                         : (kt_uint)kt_sat((kt_float)words[0]);
        return out;
    }
    const kt_float4 color = unpack_any(job->source.format, words);
    return kt_pack_any(target, &color);
}

KT_INLINE void take_nearest(const copying *job, kt_int x, kt_int y, packed *out) {
    const kt_texels *source = &job->source;
    const int32_t width = source->width[0], layer = (width + 2) * (source->height[0] + 2);
    const kt_int index = kt_texel_index(kt_splat_int(source->origin[0]), kt_splat_int(width), x, y);
    const bool resolves = job->is_color && job->source_samples > job->samples;
    kt_uint words[4 * KT_MAX_SAMPLES];
    bool straight = job->words == 1;
    const uint32_t taken = resolves ? job->source_samples : job->samples;
#pragma GCC unroll 4
    for (uint32_t sample = 0; sample < taken; sample++) {
        const kt_int first = index << job->words / 2;
        const uint32_t *own = source->words + (size_t)sample * (size_t)layer * job->words;
        for (uint32_t word = 0; word < job->words; word++) {
            words[sample * job->words + word] = words_at(own + word, &first, &straight);
        }
    }
    if (resolves) {
        resolve_skewed(job->skew, source->format, words, job->words, job->source_samples);
    }
    for (uint32_t sample = 0; sample < job->samples; sample++) {
        out[sample] = converted(job, &words[sample * job->words]);
    }
}

static packed take_filtered(const copying *job, kt_float2 at) {
    const kt_sampler sampler = {(const kt_texture *)&job->source, KT_LINEAR, KT_CLAMP,
                                .wrap_v = KT_CLAMP};
    const kt_float4 color = kt_read_one(&sampler, job->skew, KT_FETCH_SAMPLE, &at, NULL);
    return kt_pack_any(job->target, &color);
}

// The tile has so many samples and words for each pixel.
KT_INLINE void copy_blocks(const copying *job, const axis_reads reads[2], uint32_t samples,
                           uint32_t words, kt_uint *vectors) {
    for (uint32_t block = 0; block < TILE_BLOCKS; block++) {
        const uint32_t column = block % TILE_COLUMNS, row = block / TILE_COLUMNS;
        const kt_int x = reads[0].texels[column], y = reads[1].texels[row];
        const uint32_t lanes = KT_ALL_LANES & ~kt_mask_bits(x | y);
        if (!lanes) {
            continue;
        }
        packed values[KT_MAX_SAMPLES];
        if (job->filters) {
            values[0] = take_filtered(
                job, (kt_float2){reads[0].coordinates[column], reads[1].coordinates[row]});
        } else {
            take_nearest(job, positive_parts(x), positive_parts(y), values);
        }
        kt_uint *stored = &vectors[block * samples * words];
        for (uint32_t sample = 0; sample < samples; sample++) {
            const packed *own = &values[sample < job->samples ? sample : 0];
            for (uint32_t word = 0; word < words; word++) {
                kt_store_lanes(stored++, lanes, (kt_int)own->words[word]);
            }
        }
    }
}

// The same with constants, for the commonest copies: those of KT_RGBA8 to one sample.
KT_INLINE void copy_bytes(const copying *given, uint32_t source_samples, const axis_reads reads[2],
                          kt_uint *vectors) {
    const kt_target_plan target = {.format = KT_RGBA8,
                                   .kept_bits = given->target->kept_bits,
                                   .set_bits = given->target->set_bits};
    copying job = {given->source, &target, .is_color = true, .words = 1, source_samples, 1};
    job.source.format = KT_RGBA8;
    copy_blocks(&job, reads, 1, 1, vectors);
}

// A tile's rows are too short for the CPU to fetch ahead by itself.
KT_INLINE void prefetch_source(const copying *job, const kt_stretch along[2], kt_extent extent) {
    const kt_texels *source = &job->source;
    const ptrdiff_t pitch = source->width[0] + 2, layer = pitch * (source->height[0] + 2);
    const ptrdiff_t left = (ptrdiff_t)kt_source_position(along[0], extent.left);
    const ptrdiff_t columns = extent.right - extent.left + 1;
    for (int32_t y = extent.top; along[0].from_size == along[0].to_size && y <= extent.bottom;
         y++) {
        const ptrdiff_t row = (ptrdiff_t)kt_source_position(along[1], y);
        for (uint32_t sample = 0; row >= 0 && left >= 0 && sample < job->source_samples; sample++) {
            const ptrdiff_t first =
                source->origin[0] + (ptrdiff_t)sample * layer + row * pitch + left;
            prefetch_bytes(&source->words[first * (ptrdiff_t)job->words], 0,
                           (size_t)columns * job->words * 4);
        }
    }
}

static bool stretches(kt_stretch along) {
    return along.from_size != along.to_size && along.from_size != -along.to_size;
}

static void make_copy(tile *self, const kt_copy *copy, kt_extent extent) {
    const kt_texture_desc *desc = &copy->source->desc;
    const uint32_t source_samples = desc->kind == KT_TEXTURE_SAMPLES ? desc->layers : 1;
    kt_texels source = kt_slice_texels(copy->source, copy->slice);
    source.format = kt_format_in(self->plan->pass, source.format);
    copying job = {
        .source = source,
        .target = &self->plan->targets[copy->target],
        .skew = copy->skew,
        .is_color = copy->target < KT_MAX_COLORS,
        .words = (uint32_t)(kt_format_bytes(kt_texture_format(copy->source)) / sizeof(uint32_t)),
        .source_samples = source_samples,
        .samples = source_samples == self->samples ? source_samples : 1};
    const kt_stretch along_x = kt_stretch_of(copy, 0), along_y = kt_stretch_of(copy, 1);
    job.filters = copy->linear && job.is_color && !job.target->integer && source_samples == 1 &&
                  (stretches(along_x) || stretches(along_y));
    if (!KT_IS_SMALL) {
        prefetch_source(&job, (kt_stretch[]){along_x, along_y}, extent);
    }
    axis_reads reads[2];
    find_reads(along_x, self->x, extent.left, extent.right, 0, &reads[0]);
    find_reads(along_y, self->y, extent.top, extent.bottom, 1, &reads[1]);

    kt_uint *vectors = vectors_of(self, copy->target);
    const bool is_common = !KT_IS_SMALL && source.format == KT_RGBA8 && job.is_color &&
                           !job.filters && !job.skew && plain_format(job.target) == KT_RGBA8 &&
                           self->samples == 1;
    if (is_common && source_samples == 4) {
        copy_bytes(&job, 4, reads, vectors);
    } else if (is_common && source_samples == 1) {
        copy_bytes(&job, 1, reads, vectors);
    } else {
        copy_blocks(&job, reads, self->samples, job.target->words, vectors);
    }
}

void kt_make_copies(tile *self) {
    const kt_pass *pass = self->plan->pass;
    for (uint32_t index = 0; index < pass->copy_count; index++) {
        const kt_copy *copy = &pass->copies[index];
        const kt_extent extent = extent_in_tile(self, copy);
        if (!kt_extent_is_empty(extent)) {
            make_copy(self, copy, extent);
        }
    }
}
