// The bare forms assume IEEE default mode. guarded_math.c wraps them for other callers.
#define KT_BARE_MATH 1
#include <karat/raster.h>

#include <float.h>
#include <math.h>

// sin(degrees + 90 * quarter_turns). Reducing in degrees is exact, which radians cannot be.
static double turned_sine(float degrees, int quarter_turns) {
    if (!isfinite(degrees)) {
        return (double)NAN;
    }
    const double angle = fmod((double)degrees, 360);
    const double quarters = floor(angle / 90 + 0.5);
    const double x = (angle - 90 * quarters) * 0.017453292519943295;
    const int quadrant = ((int)quarters + 4 + quarter_turns) % 4;

    // Taylor's series: the cosine's from the power 0, the sine's from the power 1.
    const int first_power = 1 - quadrant % 2;
    double sum = 1;
    for (int power = first_power + 16; power > first_power; power -= 2) {
        sum = 1 - sum * x * x / (power * (power - 1));
    }
    const double value = first_power ? sum * x : sum;
    return quadrant < 2 ? value : 0 - value;
}

float kt_bare_sin_degrees(float degrees) {
    return (float)turned_sine(degrees, 0);
}

float kt_bare_cos_degrees(float degrees) {
    return (float)turned_sine(degrees, 1);
}

float kt_bare_tan_degrees(float degrees) {
    return (float)(turned_sine(degrees, 0) / turned_sine(degrees, 1));
}

kt_vec3 kt_bare_vec3_add(kt_vec3 a, kt_vec3 b) {
    return (kt_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

kt_vec3 kt_bare_vec3_sub(kt_vec3 a, kt_vec3 b) {
    return (kt_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

kt_vec3 kt_bare_vec3_scale(kt_vec3 v, float factor) {
    return (kt_vec3){v.x * factor, v.y * factor, v.z * factor};
}

kt_vec3 kt_bare_vec3_cross(kt_vec3 a, kt_vec3 b) {
    return (kt_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

float kt_bare_vec3_dot(kt_vec3 a, kt_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double wide_length(kt_vec3 v) {
    const double x = (double)v.x, y = (double)v.y, z = (double)v.z;
    return sqrt(x * x + y * y + z * z);
}

float kt_bare_vec3_length(kt_vec3 v) {
    return (float)wide_length(v);
}

kt_vec3 kt_bare_vec3_normalize(kt_vec3 v) {
    const double length = wide_length(v);
    if (length == 0) {
        return (kt_vec3){0, 0, 0};
    }
    return (kt_vec3){(float)((double)v.x / length), (float)((double)v.y / length),
                     (float)((double)v.z / length)};
}

static kt_mat4 from_axes(kt_vec3 x, kt_vec3 y, kt_vec3 z, kt_vec3 origin) {
    return (kt_mat4){{{x.x, x.y, x.z, 0},
                      {y.x, y.y, y.z, 0},
                      {z.x, z.y, z.z, 0},
                      {origin.x, origin.y, origin.z, 1}}};
}

static kt_vec3 axis_of(kt_mat4 m, int column) {
    return (kt_vec3){m.m[column][0], m.m[column][1], m.m[column][2]};
}

kt_mat4 kt_mat4_identity(void) {
    return kt_mat4_scaling((kt_vec3){1, 1, 1});
}

kt_vec4 kt_bare_mat4_apply(kt_mat4 m, kt_vec4 v) {
    float rows[4];
    for (int row = 0; row < 4; row++) {
        rows[row] = m.m[0][row] * v.x + m.m[1][row] * v.y + m.m[2][row] * v.z + m.m[3][row] * v.w;
    }
    return (kt_vec4){rows[0], rows[1], rows[2], rows[3]};
}

kt_mat4 kt_bare_mat4_mul(kt_mat4 a, kt_mat4 b) {
    kt_mat4 product;
    for (int column = 0; column < 4; column++) {
        const float *from = b.m[column];
        const kt_vec4 to = kt_mat4_apply(a, (kt_vec4){from[0], from[1], from[2], from[3]});
        product.m[column][0] = to.x;
        product.m[column][1] = to.y;
        product.m[column][2] = to.z;
        product.m[column][3] = to.w;
    }
    return product;
}

kt_vec3 kt_bare_mat4_point(kt_mat4 m, kt_vec3 point) {
    const kt_vec4 moved = kt_mat4_apply(m, (kt_vec4){point.x, point.y, point.z, 1});
    return (kt_vec3){moved.x, moved.y, moved.z};
}

kt_mat4 kt_mat4_translation(kt_vec3 offset) {
    return from_axes((kt_vec3){1, 0, 0}, (kt_vec3){0, 1, 0}, (kt_vec3){0, 0, 1}, offset);
}

kt_mat4 kt_mat4_scaling(kt_vec3 factors) {
    return (kt_mat4){{{factors.x}, {0, factors.y}, {0, 0, factors.z}, {0, 0, 0, 1}}};
}

kt_mat4 kt_bare_mat4_rotation(kt_vec3 axis, float degrees) {
    const kt_vec3 unit = kt_vec3_normalize(axis);
    const float sine = kt_sin_degrees(degrees), cosine = kt_cos_degrees(degrees);
    kt_vec3 turned[3];
    for (int column = 0; column < 3; column++) {
        const kt_vec3 v = axis_of(kt_mat4_identity(), column);
        const kt_vec3 along = kt_vec3_scale(unit, kt_vec3_dot(unit, v));
        const kt_vec3 across = kt_vec3_add(kt_vec3_scale(kt_vec3_sub(v, along), cosine),
                                           kt_vec3_scale(kt_vec3_cross(unit, v), sine));
        turned[column] = kt_vec3_add(along, across);
    }
    return from_axes(turned[0], turned[1], turned[2], (kt_vec3){0, 0, 0});
}

// The signed minor of one entry, within the top left `size` rows and columns.
static double cofactor(const kt_mat4 *m, int size, int column, int row) {
    double minor[3][3] = {{1}, {0, 1}, {0, 0, 1}};
    for (int c = 0; c < size - 1; c++) {
        for (int r = 0; r < size - 1; r++) {
            minor[c][r] = (double)m->m[c + (c >= column)][r + (r >= row)];
        }
    }
    double sum = 0;
    for (int c = 0; c < 3; c++) {
        const double *next = minor[(c + 1) % 3], *last = minor[(c + 2) % 3];
        sum += minor[c][0] * (next[1] * last[2] - next[2] * last[1]);
    }
    return (column + row) % 2 ? 0 - sum : sum;
}

static double determinant(const kt_mat4 *m, int size) {
    double sum = 0;
    for (int column = 0; column < size; column++) {
        sum += (double)m->m[column][0] * cofactor(m, size, column, 0);
    }
    return sum;
}

bool kt_bare_mat4_invert(kt_mat4 m, kt_mat4 *inverse) {
    const double divisor = determinant(&m, 4);
    kt_mat4 result;
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++) {
            const double entry = cofactor(&m, 4, column, row) / divisor;
            if (!(fabs(entry) <= (double)FLT_MAX)) {
                return false;
            }
            result.m[row][column] = (float)entry;
        }
    }
    *inverse = result;
    return true;
}

bool kt_bare_mat4_mirrors(kt_mat4 m) {
    return determinant(&m, 3) < 0;
}

kt_mat4 kt_bare_mat4_for_normals(kt_mat4 m) {
    double cofactors[3][3], longest = 0;
    for (int column = 0; column < 3; column++) {
        double squared = 0;
        for (int row = 0; row < 3; row++) {
            cofactors[column][row] = cofactor(&m, 3, column, row);
            squared += cofactors[column][row] * cofactors[column][row];
        }
        longest = squared > longest ? squared : longest;
    }
    // Scaled to about unit length, so that no model is too small or large to normalise.
    const double divisor = longest > 0 ? sqrt(longest) * (kt_mat4_mirrors(m) ? -1 : 1) : 1;
    kt_mat4 result = kt_mat4_identity();
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++) {
            result.m[column][row] = (float)(cofactors[column][row] / divisor);
        }
    }
    return result;
}

kt_mat4 kt_bare_mat4_facing(kt_vec3 eye, kt_vec3 target, kt_vec3 up) {
    kt_vec3 back = kt_vec3_normalize(kt_vec3_sub(eye, target));
    if (kt_vec3_dot(back, back) == 0) {
        back = (kt_vec3){0, 0, 1};
    }
    const kt_vec3 ups[] = {up, {0, 0, -1}, {0, 1, 0}};
    kt_vec3 right = {0, 0, 0};
    for (int choice = 0; choice < 3 && kt_vec3_length(right) < 1e-6f; choice++) {
        right = kt_vec3_cross(kt_vec3_normalize(ups[choice]), back);
    }
    right = kt_vec3_normalize(right);
    return from_axes(right, kt_vec3_cross(back, right), back, eye);
}

kt_mat4 kt_bare_mat4_look_at(kt_vec3 eye, kt_vec3 target, kt_vec3 up) {
    const kt_mat4 placement = kt_mat4_facing(eye, target, up);
    kt_mat4 view = kt_mat4_identity();
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            view.m[column][row] = placement.m[row][column];
        }
        view.m[3][row] = 0 - kt_vec3_dot(axis_of(placement, row), eye);
    }
    return view;
}

kt_mat4 kt_bare_mat4_perspective(float fov_degrees, float aspect, float z_near, float z_far) {
    const float focal = 1 / kt_tan_degrees(fov_degrees / 2), scale = z_far / (z_near - z_far);
    return (kt_mat4){{{focal / aspect}, {0, focal}, {0, 0, scale, -1}, {0, 0, z_near * scale, 0}}};
}

kt_mat4 kt_bare_mat4_orthographic(float width, float height, float z_near, float z_far) {
    const float depth = z_near - z_far;
    return (kt_mat4){{{2 / width}, {0, 2 / height}, {0, 0, 1 / depth}, {0, 0, z_near / depth, 1}}};
}

kt_box kt_box_empty(void) {
    return (kt_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

bool kt_bare_box_is_empty(kt_box box) {
    return box.min.x > box.max.x;
}

static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

kt_box kt_bare_box_union(kt_box a, kt_box b) {
    return (kt_box){
        {lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y), lesser(a.min.z, b.min.z)},
        {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y), greater(a.max.z, b.max.z)}};
}

kt_box kt_bare_box_include(kt_box box, kt_vec3 point) {
    const bool finite = isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
    return finite ? kt_box_union(box, (kt_box){point, point}) : box;
}

kt_vec3 kt_box_corner(kt_box box, int corner) {
    return (kt_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                     corner & 4 ? box.max.z : box.min.z};
}

kt_box kt_bare_box_transform(kt_box box, kt_mat4 m) {
    kt_box moved = kt_box_empty();
    for (int corner = 0; corner < 8 && !kt_box_is_empty(box); corner++) {
        moved = kt_box_include(moved, kt_mat4_point(m, kt_box_corner(box, corner)));
    }
    return moved;
}
