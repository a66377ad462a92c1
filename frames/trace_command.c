// The command that messages suggest for looking into a pixel.
#include "frames.h"

#include <string.h>

static void write_word(FILE *stream, const char *prefix, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
    if (word[0] && !word[strspn(word, plain)]) {
        (void)fprintf(stream, "%s%s", prefix, word);
        return;
    }
    (void)fprintf(stream, "%s'", prefix);
    for (; *word; word++) {
        (void)fprintf(stream, *word == '\'' ? "'\\%c'" : "%c", *word);
    }
    (void)fprintf(stream, "'");
}

static void write_arrangement(FILE *stream, const kt_arrangement *wish) {
    if (wish->up) {
        write_word(stream, " --up ", wish->up);
    }
    if (wish->has_view) {
        (void)fprintf(stream, " --view %.9g,%.9g", (double)wish->azimuth, (double)wish->elevation);
    }
    if (wish->animated) {
        (void)fprintf(stream, " --time %.9g", (double)wish->time);
    }
    if (wish->variant) {
        write_word(stream, " --variant ", wish->variant);
    }
    (void)fputs(wish->transparent ? " --alpha" : "", stream);
}

char *kt_trace_command(const char *input, const kt_overrides *overrides, uint32_t x, uint32_t y) {
    return kt_trace_command_for(input, NULL, overrides, x, y);
}

char *kt_trace_command_for(const char *input, const char *other, const kt_overrides *overrides,
                           uint32_t x, uint32_t y) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        return NULL;
    }
    write_word(stream, input[0] == '-' ? "karat trace ./" : "karat trace ", input);
    if (other) {
        write_word(stream, other[0] == '-' ? " ./" : " ", other);
    }
    (void)fprintf(stream, " %u %u", x, y);
    if (overrides && overrides->shader_file) {
        write_word(stream, " --shaders ", overrides->shader_file);
    }
    if (overrides && overrides->width && overrides->height) {
        (void)fprintf(stream, " --size %ux%u", overrides->width, overrides->height);
    } else if (overrides && (overrides->width || overrides->height)) {
        (void)fprintf(stream, " --set scene.%s=%u", overrides->width ? "width" : "height",
                      overrides->width + overrides->height);
    }
    if (overrides) {
        write_arrangement(stream, &overrides->arrangement);
    }
    for (uint32_t index = 0; overrides && index < overrides->assignment_count; index++) {
        write_word(stream, " --set ", overrides->assignments[index]);
    }
    for (uint32_t index = 0; overrides && index < overrides->uniform_count; index++) {
        write_word(stream, " --uniform ", overrides->uniforms[index]);
    }
    for (uint32_t index = 0; overrides && index < overrides->texture_count; index++) {
        write_word(stream, " --texture ", overrides->textures[index]);
    }
    for (uint32_t index = 0; overrides && index < overrides->replacement_count; index++) {
        write_word(stream, " --replace ", overrides->replacements[index]);
    }
    return kt_text_finish(stream, &text);
}
