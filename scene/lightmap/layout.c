// Lays a mesh out in a block of texels, once its scale and the density are known.
#include "bake.h"

#include <math.h>
#include <string.h>

enum { TOO_LARGE = KT_MAX_SIZE + 1 };

// Rounds up, but not for the last bits of a length that was meant to be whole.
static int32_t whole_texels(double length) {
    const double whole = -floor(-length * (1 - 1e-6));
    return whole > TOO_LARGE ? TOO_LARGE : whole >= 1 ? (int32_t)whole : 1;
}

// The side of the square that a mesh's own UVs get, without gutters.
static int32_t own_side(double density, double world_area, double uv_area) {
    return whole_texels(density * sqrt(world_area / uv_area));
}

static bool reserve_cells(kt_block_layout *layout, uint32_t count) {
    free(layout->cells);
    layout->cells = KT_NEW(kt_shelved, count);
    layout->cell_count = count;
    return layout->cells;
}

bool kt_layout_try_own(kt_block_layout *layout, const kt_unwrap *unwrap, float density,
                       int32_t gutter) {
    layout->generated = true;
    // A set that fills less than this share of its square would waste the atlas.
    if (unwrap->own.area < 1.0 / 64) {
        return true;
    }
    const int32_t side = own_side((double)density, layout->area, unwrap->own.area);
    layout->generated = false;
    if ((side <= KT_MAX_SIZE && !kt_own_uvs_crowd(&unwrap->own, kt_mesh_describe(unwrap->source),
                                                  side, &layout->generated)) ||
        !reserve_cells(layout, 1)) {
        return false;
    }
    layout->width = layout->height = side + 2 * gutter;
    layout->scale = (kt_vec2){(float)side, (float)side};
    layout->inset = gutter;
    layout->cells[0].rect = (kt_rect){0, 0, layout->width, layout->height};
    return true;
}

static kt_bounds chart_bounds(const kt_unwrap *unwrap, const kt_chart *chart, double *area) {
    const kt_mesh_desc *mesh = kt_mesh_describe(unwrap->source);
    kt_bounds bounds = {0}; // the chart's origin is one of its corners
    *area = 0;
    for (uint32_t i = chart->first; i < chart->first + chart->count; i++) {
        const kt_flat_triangle flat = kt_chart_project(chart, mesh, unwrap->charts.triangles[i]);
        bounds = kt_bounds_join(bounds, kt_flat_bounds(&flat));
        *area += fabs(kt_flat_area(&flat));
    }
    return bounds;
}

// Light changes with the normal, so a small curved chart needs more texels than its size asks
// for, or its borders would show. It gets about one for every 7 degrees.
static int32_t cell_side(double length, float bend, const kt_chart *chart, float detail,
                         int32_t gutter) {
    const double for_bend = (double)(detail * kt_smaller(8 * bend, (float)chart->count));
    return whole_texels(for_bend > length ? for_bend : length) + 1 + 2 * gutter;
}

// A chart's box runs from one texel centre to another, so its straight borders are lit exactly
// where they are, and agree with the mesh next door.
static kt_rect size_cell(const kt_block_layout *layout, const kt_unwrap *unwrap,
                         const kt_chart *chart, float density, float detail, int32_t gutter) {
    double flat_area, world_area = 0;
    const kt_bounds bounds = chart_bounds(unwrap, chart, &flat_area);
    for (uint32_t i = chart->first; i < chart->first + chart->count; i++) {
        world_area += kt_triangle_area(kt_mesh_describe(unwrap->source),
                                       unwrap->charts.triangles[i], &layout->world);
    }
    const double along_u = (double)kt_vec3_length(kt_turn(&layout->world, chart->u));
    const double along_v = (double)kt_vec3_length(kt_turn(&layout->world, chart->v));
    // Makes up for the foreshortening of a curved chart.
    const double stretch = world_area / (flat_area * along_u * along_v);
    const double texels = (double)density * (stretch > 1 && stretch < 1e6 ? sqrt(stretch) : 1);
    const double width = texels * along_u * (double)(bounds.max[0] - bounds.min[0]);
    const double height = texels * along_v * (double)(bounds.max[1] - bounds.min[1]);
    return (kt_rect){0, 0, cell_side(width, chart->bend.x, chart, detail, gutter),
                     cell_side(height, chart->bend.y, chart, detail, gutter)};
}

// Returns the block's area, which is infinite when it fits no texture.
static double shelve_cells(kt_block_layout *layout, int32_t width, bool *shelved) {
    *shelved = *shelved && kt_shelve(layout->cells, layout->cell_count, width, KT_MAX_SIZE);
    layout->width = layout->height = 1;
    for (uint32_t i = 0; i < layout->cell_count; i++) {
        const kt_rect cell = layout->cells[i].rect;
        const int32_t right = cell.x + cell.width;
        const int32_t bottom = layout->cells[i].page ? TOO_LARGE : cell.y + cell.height;
        layout->width = right > layout->width ? right : layout->width;
        layout->height = bottom > layout->height ? bottom : layout->height;
    }
    return layout->height > KT_MAX_SIZE ? (double)INFINITY : (double)layout->width * layout->height;
}

bool kt_layout_charts(kt_block_layout *layout, const kt_unwrap *unwrap, float density, float detail,
                      int32_t gutter) {
    if (!reserve_cells(layout, unwrap->charts.count)) {
        return false;
    }
    double area = 0, least = (double)INFINITY;
    int32_t widest = 1;
    for (uint32_t i = 0; i < layout->cell_count; i++) {
        const kt_rect cell =
            size_cell(layout, unwrap, &unwrap->charts.items[i], density, detail, gutter);
        layout->cells[i].rect = cell;
        area += (double)cell.width * cell.height;
        widest = cell.width > widest ? cell.width : widest;
    }
    // A few shelf widths are tried, since a block of large charts can waste half its area.
    bool shelved = true;
    int32_t best = widest;
    for (int quarters = 4; quarters <= 7; quarters++) {
        const int32_t wanted = whole_texels(sqrt(area) * quarters / 4);
        const int32_t width = wanted > widest ? wanted : widest;
        const double used = shelve_cells(layout, width, &shelved);
        best = used < least * 0.95 ? width : best;
        least = used < least * 0.95 ? used : least;
    }
    (void)shelve_cells(layout, best, &shelved);
    layout->scale = (kt_vec2){(float)layout->width, (float)layout->height};
    layout->inset = 0;
    return shelved;
}

// A copy of a mesh in which each chart has vertices of its own.
typedef struct splitter {
    const kt_mesh_desc *source;
    size_t floats; // in a source vertex
    float *vertices;
    kt_vec2 *uvs;
    uint32_t *indices;
    uint32_t *copies; // for each source vertex, its latest copy plus 1
    uint32_t count;
} splitter;

// Copies made before `chart_start` belong to other charts.
static void add_corner(splitter *out, size_t corner, uint32_t chart_start, kt_vec2 uv) {
    const uint32_t vertex = out->source->indices[corner];
    if (out->copies[vertex] <= chart_start) {
        memcpy(out->vertices + out->count * out->floats,
               out->source->attributes[KT_POSITION].data + vertex * out->floats,
               out->floats * sizeof(float));
        out->uvs[out->count++] = uv;
        out->copies[vertex] = out->count;
    }
    out->indices[corner] = out->copies[vertex] - 1;
}

static float place(float at, float low, float high, int32_t start, int32_t size, int32_t gutter) {
    const float share = kt_smaller(kt_larger((at - low) / (high - low), 0), 1);
    return (float)(start + gutter) + 0.5f + share * (float)(size - 2 * gutter - 1);
}

static void add_chart(splitter *out, const kt_block_layout *layout, const kt_unwrap *unwrap,
                      uint32_t index, int32_t gutter) {
    const kt_chart *chart = &unwrap->charts.items[index];
    const kt_rect cell = layout->cells[index].rect;
    const uint32_t start = out->count;
    double area;
    const kt_bounds box = chart_bounds(unwrap, chart, &area);
    for (uint32_t i = chart->first; i < chart->first + chart->count; i++) {
        const uint32_t triangle = unwrap->charts.triangles[i];
        const kt_flat_triangle flat = kt_chart_project(chart, out->source, triangle);
        for (size_t corner = 0; corner < 3; corner++) {
            const kt_vec2 p = flat.corners[corner];
            const float x = place(p.x, box.min[0], box.max[0], cell.x, cell.width, gutter);
            const float y = place(p.y, box.min[1], box.max[1], cell.y, cell.height, gutter);
            add_corner(out, 3 * (size_t)triangle + corner, start,
                       (kt_vec2){x / layout->scale.x, y / layout->scale.y});
        }
    }
}

// Triangles keep their order. Those in no chart have no area, and collapse onto vertex 0.
static kt_mesh *create_split_mesh(const splitter *out) {
    kt_mesh_desc desc = *out->source;
    for (int i = 0; i < KT_ATTRIBUTE_COUNT; i++) {
        const float *data = desc.attributes[i].data;
        desc.attributes[i].data =
            data ? out->vertices + (data - out->source->attributes[KT_POSITION].data) : NULL;
    }
    desc.attributes[KT_DISPLACED_UV2] = desc.attributes[KT_UV2];
    desc.attributes[KT_UV2] = (kt_stream){&out->uvs->x, 2, 0};
    desc.vertex_count = out->count ? out->count : 1;
    desc.indices = out->indices;
    return kt_mesh_create(&desc, NULL);
}

bool kt_layout_make_mesh(kt_block_layout *layout, const kt_unwrap *unwrap, int32_t gutter) {
    if (!layout->generated) {
        layout->mesh = kt_mesh_retain(unwrap->source);
        return true;
    }
    const kt_mesh_desc *source = kt_mesh_describe(unwrap->source);
    const size_t floats = source->attributes[KT_POSITION].stride / sizeof(float);
    splitter out = {.source = source,
                    .floats = floats,
                    .vertices = KT_NEW(float, source->index_count *floats),
                    .uvs = KT_NEW(kt_vec2, source->index_count),
                    .indices = KT_NEW(uint32_t, source->index_count),
                    .copies = KT_NEW(uint32_t, source->vertex_count)};
    if (out.vertices && out.uvs && out.indices && out.copies) {
        for (uint32_t i = 0; i < unwrap->charts.count; i++) {
            add_chart(&out, layout, unwrap, i, gutter);
        }
        layout->mesh = create_split_mesh(&out);
    }
    free(out.vertices);
    free(out.uvs);
    free(out.indices);
    free(out.copies);
    return layout->mesh;
}
