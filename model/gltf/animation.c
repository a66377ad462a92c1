// Samples the first animation.
#include "pose.h"

#include <math.h>
#include <string.h>

enum { HALVINGS = 40 };

static double time_of(const kt_gltf_accessor *times, uint32_t key) {
    float time;
    kt_gltf_floats(times, key, &time);
    return (double)time;
}

static void find_key(kt_gltf_moment *moment, const kt_gltf_accessor *times, double now) {
    uint32_t next = times->count;
    while (next - moment->key > 1) {
        const uint32_t middle = moment->key + (next - moment->key) / 2;
        *(time_of(times, middle) <= now ? &moment->key : &next) = middle;
    }
    const double start = time_of(times, moment->key);
    if (next < times->count && start < now && moment->interpolation != KT_GLTF_STEP) {
        moment->seconds = time_of(times, next) - start;
        moment->fraction = (now - start) / moment->seconds;
    }
}

static kt_gltf_moment read_moment(kt_gltf *file, const json_t *sampler, uint32_t components) {
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    kt_gltf_moment moment = {.interpolation =
                                 kt_gltf_choice(file, sampler, "interpolation", names)};
    kt_gltf_require(file, sampler, "input");
    kt_gltf_require(file, sampler, "output");
    const kt_gltf_accessor *times = kt_gltf_accessor_of(file, sampler, "input", 1, 1, 1);
    const kt_gltf_accessor *values =
        kt_gltf_accessor_of(file, sampler, "output", components, components, 1);
    if (!times || !values) {
        return moment;
    }
    const uint64_t slots = (uint64_t)times->count * (moment.interpolation == KT_GLTF_CUBIC ? 3 : 1);
    moment.width = (uint32_t)(values->count / slots);
    if (values->count % slots != 0 || (components > 1 && moment.width != 1)) {
        kt_gltf_fail(file, sampler, "output", "its %u values do not suit %u keys", values->count,
                     times->count);
        return moment;
    }
    moment.values = values;
    find_key(&moment, times, (double)file->import->options.time);
    return moment;
}

// A cubic key holds its tangents at `side` -1 and 1.
static void read_key(const kt_gltf_moment *moment, uint32_t key, int side, uint32_t item,
                     double out[4]) {
    const uint32_t slot =
        moment->interpolation == KT_GLTF_CUBIC ? 3 * key + (uint32_t)(side + 1) : key;
    float floats[4] = {0};
    kt_gltf_floats(moment->values, slot * moment->width + item, floats);
    for (int i = 0; i < 4; i++) {
        out[i] = (double)floats[i];
    }
}

static void add_key(const kt_gltf_moment *moment, uint32_t key, int side, uint32_t item,
                    double weight, double sum[4]) {
    double value[4];
    read_key(moment, key, side, item, value);
    for (int i = 0; i < 4; i++) {
        sum[i] += value[i] * weight;
    }
}

static double dot(const double a[4], const double b[4]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void scale_to_unit(double q[4], double sign) {
    const double length = sqrt(dot(q, q));
    for (int i = 0; length > 0 && i < 4; i++) {
        q[i] = sign * q[i] / length;
    }
}

// The middle of an arc needs only a square root, so halving finds any point without trigonometry.
static void follow_arc(double from[4], double to[4], double fraction) {
    scale_to_unit(from, 1);
    scale_to_unit(to, dot(from, to) < 0 ? -1 : 1);
    for (int step = 0; step < HALVINGS; step++) {
        const bool past_middle = fraction >= 0.5;
        double *end = past_middle ? from : to;
        for (int i = 0; i < 4; i++) {
            end[i] = from[i] + to[i];
        }
        scale_to_unit(end, 1);
        fraction = 2 * fraction - past_middle;
    }
}

void kt_gltf_sample(const kt_gltf_moment *moment, uint32_t item, void *floats) {
    const uint32_t key = moment->key;
    const double t = moment->fraction, rest = 1 - t;
    double value[4] = {0}, next[4];
    if (t == 0) {
        read_key(moment, key, 0, item, value);
    } else if (moment->interpolation == KT_GLTF_CUBIC) {
        add_key(moment, key, 0, item, rest * rest * (1 + 2 * t), value);
        add_key(moment, key, 1, item, moment->seconds * rest * rest * t, value);
        add_key(moment, key + 1, -1, item, -moment->seconds * t * t * rest, value);
        add_key(moment, key + 1, 0, item, t * t * (1 + 2 * rest), value);
    } else if (moment->values->components == 4) {
        read_key(moment, key, 0, item, value);
        read_key(moment, key + 1, 0, item, next);
        follow_arc(value, next, t);
    } else {
        add_key(moment, key, 0, item, rest, value);
        add_key(moment, key + 1, 0, item, t, value);
    }
    const float rounded[] = {(float)value[0], (float)value[1], (float)value[2], (float)value[3]};
    memcpy(floats, rounded, moment->values->components * sizeof(float));
}

// A channel without a node is an extension's, which is named as ignored.
static void play_channel(kt_gltf *file, const json_t *channel, const json_t *samplers,
                         kt_gltf_node *nodes) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
    static const uint32_t components[] = {3, 4, 3, 1};
    const json_t *target = kt_gltf_object(file, channel, "target");
    const uint32_t index = kt_gltf_index(file, target, "node", KT_GLTF_NODES);
    if (index == KT_GLTF_NONE || !kt_gltf_require(file, target, "path")) {
        return;
    }
    const uint32_t path = kt_gltf_choice(file, target, "path", paths);
    const json_t *sampler =
        json_array_get(samplers, kt_gltf_whole(file, channel, "sampler", KT_GLTF_NONE));
    if (!sampler) {
        kt_gltf_fail(file, channel, "sampler", "must be one of the animation's %zu samplers",
                     json_array_size(samplers));
        return;
    }
    kt_gltf_node *node = &nodes[index];
    void *const places[] = {&node->trs.translation, &node->trs.rotation, &node->trs.scale, NULL};
    const kt_gltf_moment moment = read_moment(file, sampler, components[path]);
    if (!places[path]) {
        node->weights = moment;
    } else if (moment.values) {
        kt_gltf_sample(&moment, 0, places[path]);
    }
}

// From the bounds that the JSON states, so that a still picture reads no keys.
static float duration_of(const kt_gltf *file, const json_t *animation) {
    double longest = 0;
    for (size_t i = 0; i < kt_count_at(animation, "samplers"); i++) {
        const double input = kt_number_at(kt_item_at(animation, "samplers", i), "input");
        const bool listed = input >= 0 && input < kt_gltf_count(file, KT_GLTF_ACCESSORS);
        const json_t *times =
            listed ? kt_gltf_item(file, KT_GLTF_ACCESSORS, (uint32_t)input) : NULL;
        const double last = json_number_value(kt_item_at(times, "max", 0));
        longest = last > longest ? last : longest;
    }
    return (float)longest;
}

void kt_gltf_animate(kt_gltf *file, kt_gltf_node *nodes) {
    const json_t *animation = kt_gltf_item(file, KT_GLTF_ANIMATIONS, 0);
    file->import->model->duration = duration_of(file, animation);
    if (file->import->options.animated) {
        const json_t *samplers = kt_gltf_objects(file, animation, "samplers");
        const json_t *channels = kt_gltf_objects(file, animation, "channels");
        for (size_t i = 0; !file->failed && i < json_array_size(channels); i++) {
            play_channel(file, json_array_get(channels, i), samplers, nodes);
        }
    }
}
