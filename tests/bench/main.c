// Reads the options, and runs the chosen sections.
#include "worker.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "usage: karat-bench [OPTIONS] [SECTION...] [WORD...]\n"
    "A WORD chooses the row of that name, or else all whose names contain it.\n"
    "With no SECTION, a WORD or --karat-only runs \"frames\"; else all but the last two run.\n"
    "  --frames N    turns for each row and renderer (3 to 15, by the row's cost)\n"
    "  --threads N   for Karat and llvmpipe alike (one for each core)\n"
    "  --isa NAME    Karat's instruction set (avx2, or else the best); sse2 holds llvmpipe to it\n"
    "  --quick       three turns, one Mesa, and no depth pre-pass\n"
    "  --cpu-time    in place of the clock's, for a busy machine; best with --threads 1\n"
    "  --window      glmark2 draws into a window, so the X server's time counts too\n"
    "  --size WxH    of rows whose names have none (1280x720)\n"
    "  --mesa DIR    the prefix of a second Mesa; the faster one counts\n"
    "  --karat-only  leave out llvmpipe, for profiling, and print each image's hash\n"
    "  --save DIR    write ROW-karat.png and ROW-llvmpipe.png there\n"
    "Sections: frames glsl driver sse2 avx512 portable threads serial first-frame growth limit\n"
    "waits bake checks aside driver-aside";

static const struct {
    const char *name;
    bench_section *run;
} sections[] = {{"frames", bench_frames},
                {"glsl", bench_glsl},
                {"driver", bench_driver},
                {"sse2", bench_sse2},
                {"avx512", bench_avx512},
                {"portable", bench_portable},
                {"threads", bench_threads},
                {"serial", bench_serial},
                {"first-frame", bench_first_frame},
                {"growth", bench_growth},
                {"limit", bench_limit},
                {"waits", bench_waits},
                {"bake", bench_bake},
                {"checks", bench_checks},
                {"aside", bench_aside},
                {"driver-aside", bench_driver_aside}};

enum {
    SECTION_COUNT = sizeof sections / sizeof *sections,
    ALL_BUT_ASIDE = (1 << (SECTION_COUNT - 2)) - 1
};

// The number must be followed by `end`.
static bool parse_number(const char *text, char end, uint32_t limit, uint32_t *number) {
    char *rest;
    const unsigned long value = strtoul(text, &rest, 10);
    *number = (uint32_t)value;
    return *rest == end && value >= 1 && value <= limit;
}

static bool parse_isa(const char *name, kt_isa *isa) {
    for (*isa = KT_ISA_PORTABLE; *isa < KT_ISA_COUNT; ++*isa) {
        if (strcmp(name, kt_isa_name(*isa)) == 0) {
            return true;
        }
    }
    return false;
}

static bool parse_option(bench *self, int letter, const char *value) {
    switch (letter) {
    case 'f': return parse_number(value, '\0', BENCH_MAX_TURNS, &self->turns);
    case 't': return parse_number(value, '\0', KT_MAX_THREADS, &self->context.threads);
    case 'i': return parse_isa(value, &self->context.isa);
    case 's':
        return parse_number(value, 'x', KT_MAX_SIZE, &self->width) &&
               parse_number(strchr(value, 'x') + 1, '\0', KT_MAX_SIZE, &self->height);
    case 'm':
        self->other_mesa = value;
        return access(bench_join(value, "share/glvnd/egl_vendor.d", "").text, R_OK) == 0;
    case 'k': self->karat_only = true; return true;
    case 'q': self->is_quick = true; return true;
    case 'c': self->cpu_time = true; return true;
    case 'w': self->in_window = true; return true;
    case 'p': self->pictures = value; return true;
    case 'h': puts(usage); exit(0);
    default: return false;
    }
}

static uint32_t section_bit(const char *word) {
    for (int index = 0; index < SECTION_COUNT; index++) {
        if (strcmp(word, sections[index].name) == 0) {
            return 1U << index;
        }
    }
    return 0;
}

// Takes the sections out of the list, and leaves the words for rows.
static bool sort_words(const char **words, uint32_t *chosen, kt_error *error) {
    const char **kept = words;
    for (const char **word = words; *word; word++) {
        *chosen |= section_bit(*word);
        if (section_bit(*word)) {
            continue;
        }
        if (!bench_find_row(*word, false)) {
            return KT_FAIL(error, "\"%s\" is no section, and no row in tests/bench/rows.c", *word);
        }
        *kept++ = *word;
    }
    *kept = NULL;
    return true;
}

static bool parse(bench *self, int count, char **words, uint32_t *chosen, kt_error *error) {
    static const struct option options[] = {
        {"frames", required_argument, NULL, 'f'}, {"threads", required_argument, NULL, 't'},
        {"isa", required_argument, NULL, 'i'},    {"size", required_argument, NULL, 's'},
        {"karat-only", no_argument, NULL, 'k'},   {"quick", no_argument, NULL, 'q'},
        {"cpu-time", no_argument, NULL, 'c'},     {"window", no_argument, NULL, 'w'},
        {"save", required_argument, NULL, 'p'},   {"mesa", required_argument, NULL, 'm'},
        {"help", no_argument, NULL, 'h'},         {NULL, no_argument, NULL, 0}};
    for (int letter; (letter = getopt_long(count, words, "", options, NULL)) != -1;) {
        if (!parse_option(self, letter, optarg)) {
            return KT_FAIL(error, "cannot use \"%s\"\n%s", words[optind - 1], usage);
        }
    }
    self->words = (const char **)words + optind;
    const bool sorted = sort_words(self->words, chosen, error);
    if (*chosen == 0) {
        *chosen = self->words[0] || self->karat_only ? section_bit("frames") : ALL_BUT_ASIDE;
    }
    return sorted;
}

bool bench_chooses(const bench *self, const bench_row *row, const char *const *usual) {
    const char *const *words = self->words[0] ? self->words : usual;
    bool chosen = !words;
    for (; !chosen && *words; words++) {
        chosen = bench_find_row(*words, true) ? strcmp(row->name, *words) == 0
                                              : strstr(row->name, *words) != NULL;
    }
    return chosen;
}

void bench_table(const char *title, const char *columns) {
    printf("\n%s:\n\n| %s |\n|---|", title, columns);
    for (const char *bar = strchr(columns, '|'); bar; bar = strchr(bar + 1, '|')) {
        printf("---|");
    }
    printf("\n");
}

// Settles the threads and the instruction set, which the workers have to be told.
static bool introduce(bench *self, kt_error *error) {
    kt_context *context = kt_context_create(&self->context, error);
    if (!context) {
        return false;
    }
    self->context = (kt_context_desc){kt_context_threads(context), kt_context_isa(context)};
    char cpu[128];
    bench_cpu_name(cpu);
    printf("%s at %.1f GHz, %s, %u threads, %ux%u, compiler %s\n", cpu, bench_gigahertz(),
           kt_isa_name(kt_context_isa(context)), self->context.threads, self->width, self->height,
           __VERSION__);
    kt_context_destroy(context);
    return true;
}

static bool run(int count, char **words, kt_error *error) {
    bench self = {.width = 1280, .height = 720};
    self.context.isa = kt_isa_available(KT_ISA_AVX2) ? KT_ISA_AVX2 : KT_ISA_BEST;
    uint32_t chosen = 0;
    if (!parse(&self, count, words, &chosen, error) || !bench_folders_open(&self.folders, error)) {
        return false;
    }
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    bool done = introduce(&self, error);
    for (int index = 0; done && index < SECTION_COUNT; index++) {
        done = !(chosen >> index & 1) || sections[index].run(&self, error);
    }
    bench_folders_close(&self.folders);
    return done;
}

int main(int count, char **words) {
    if (count == 2 && strcmp(words[1], "--worker") == 0) {
        return bench_serve();
    }
    kt_error error;
    const bool copies = count == 4 && strcmp(words[1], "--copy") == 0;
    if (copies ? bench_copy(words[2], words[3], &error) : run(count, words, &error)) {
        return 0;
    }
    (void)fprintf(stderr, "karat-bench: %s\n", error.message);
    return 2;
}
