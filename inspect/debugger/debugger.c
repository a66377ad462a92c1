// Reads a line, finds its command and runs it.
#include "debugger.h"

#include <stdlib.h>
#include <string.h>

typedef enum repeating { ONCE, AS_TYPED, BARE } repeating;

typedef struct command {
    const char *name;
    const char *aliases; // each between spaces; they win over abbreviations
    const char *operands, *help;
    kt_debugger_command *run;
    repeating repeats;
} command;

// --- info ----------------------------------------------------------------------------------------

static bool has_fragment(const kt_debugger *self, bool shaded) {
    const json_t *fragment = kt_current_stop(self)->fragment;
    return (shaded ? json_object_get(fragment, "shader") : fragment) ||
           KT_FAIL(self->error, "no %s at this stop; \"info fragments\" lists those of the pass",
                   shaded ? "shader runs" : "fragment is");
}

static bool info_fragments(kt_debugger *self, const char *rest) {
    (void)rest;
    const kt_stop *stop = kt_current_stop(self);
    for (size_t index = 0; index < kt_count_at(stop->pass, "fragments"); index++) {
        const json_t *fragment = kt_item_at(stop->pass, "fragments", index);
        KT_SAY(&self->page, "%s%3zu", fragment == stop->fragment ? "=>" : "  ", index + 1);
        kt_page_fate(&self->page, fragment);
    }
    KT_SAY(&self->page, "%s",
           kt_count_at(stop->pass, "fragments") ? "" : "Nothing touches this pixel.\n");
    return true;
}

static bool info_uniforms(kt_debugger *self, const char *rest) {
    (void)rest;
    kt_page_inputs(&self->page, kt_current_stop(self)->fragment);
    return has_fragment(self, true);
}

static bool info_vertices(kt_debugger *self, const char *rest) {
    (void)rest;
    kt_page_geometry(&self->page, kt_current_stop(self)->fragment, 0);
    return has_fragment(self, false);
}

static bool info_shadows(kt_debugger *self, const char *rest) {
    (void)rest;
    const json_t *fragment = kt_current_stop(self)->fragment;
    kt_page_shadows(&self->page, fragment, SIZE_MAX);
    KT_SAY(&self->page, "%s",
           kt_count_at(fragment, "shadows") ? "" : "No shadow map bears on this fragment.\n");
    return true;
}

static bool info_trace(kt_debugger *self, const char *rest) {
    (void)rest;
    char *text = kt_trace_text(self->visit->trace, 0, self->error);
    if (!text) {
        return false;
    }
    KT_SAY(&self->page, "%s", text);
    free(text);
    return true;
}

static const command topics[] = {
    {"breakpoints", " display ", "", "breakpoints and displays", kt_do_info_breakpoints, ONCE},
    {"fragments", " threads ", "", "all that touch the pixel in this pass", info_fragments, ONCE},
    {"locals", " args ", "", "the variables in scope, or the inputs and taps so far",
     kt_do_info_locals, ONCE},
    {"shadows", "", "", "each light's occluder, and whether it is real", info_shadows, ONCE},
    {"trace", " t ", "", "what karat trace prints", info_trace, ONCE},
    {"uniforms", "", "", "the shader's uniforms and records", info_uniforms, ONCE},
    {"vertices", "", "", "the corners, edges and barycentrics", info_vertices, ONCE},
    {0}};

// --- Finding commands ----------------------------------------------------------------------------

static const command *find(const command *table, const char *kind, const char *word,
                           kt_error *error) {
    char spaced[KT_MAX_LINE_BYTES + 2], choices[256] = "";
    (void)snprintf(spaced, sizeof spaced, " %s ", word);
    const command *found = NULL;
    const char *names[32];
    size_t count = 0, matches = 0;
    for (const command *each = table; each->name; each++) {
        names[count++] = each->name;
        if (strcmp(word, each->name) == 0 || strstr(each->aliases, spaced)) {
            return each;
        }
        if (strncmp(word, each->name, strlen(word)) == 0) {
            const size_t used = strlen(choices);
            (void)snprintf(choices + used, sizeof choices - used, "%s%s", matches++ ? ", " : "",
                           each->name);
            found = each;
        }
    }
    if (matches > 1) {
        kt_error_set(error, "\"%s\" could be %s", word, choices);
    } else if (!found) {
        kt_error_set(error, "unknown %s \"%s\"; did you mean \"%s\"?", kind, word,
                     kt_nearest_name(word, names, count));
    }
    return matches == 1 ? found : NULL;
}

static void describe(kt_page *page, const char *prefix, const command *each) {
    const int width = fprintf(page->stream, "  %s%s %s", prefix, each->name, each->operands);
    const bool is_short = !*prefix && strcspn(each->aliases + (*each->aliases == ' '), " ") - 1 < 2;
    KT_SAY(page, "%*s%-4.*s%s\n", width < 30 ? 30 - width : 1, "",
           is_short ? (int)strcspn(each->aliases + 1, " ") : 0, is_short ? each->aliases + 1 : "",
           each->help);
}

static bool do_info(kt_debugger *self, const char *rest) {
    for (const command *each = topics; !*rest && each->name; each++) {
        describe(&self->page, "info ", each);
    }
    const command *topic = *rest ? find(topics, "topic", rest, self->error) : NULL;
    return !*rest || (topic && topic->run(self, ""));
}

static bool do_quit(kt_debugger *self, const char *rest) {
    (void)rest;
    self->quit = true;
    return true;
}

static kt_debugger_command do_help;

static const command commands[] = {
    {"step", " s ", "[N]", "go to the next line or tap, into calls", kt_do_step, AS_TYPED},
    {"next", " n ", "[N]", "the same, over calls", kt_do_next, AS_TYPED},
    {"finish", "", "", "go out of the function, or to the shader's result", kt_do_finish, AS_TYPED},
    {"back", " rn reverse-next ", "[N]", "go to the line or tap before, over calls", kt_do_back,
     AS_TYPED},
    {"reverse-step", " rs ", "[N]", "the same, into calls", kt_do_reverse_step, AS_TYPED},
    {"reverse-finish", " rf ", "", "go back to the function's call", kt_do_reverse_finish,
     AS_TYPED},
    {"continue", " c ", "", "go on to a breakpoint", kt_do_continue, AS_TYPED},
    {"reverse-continue", " rc ", "", "go back to a breakpoint", kt_do_reverse_continue, AS_TYPED},
    {"run", " r ", "", "continue from the very start", kt_do_run, ONCE},
    {"fragment", " f frame ", "[N]", "go to a fragment of this pass", kt_do_fragment, ONCE},
    {"break", " b ", "WHERE [if A < 1]", "stop at [FILE:]LINE, a function, a name, blend or nan",
     kt_do_break, ONCE},
    {"display", "", "NAME", "print a value at every stop", kt_do_display, ONCE},
    {"delete", " d undisplay ", "[N]", "remove a breakpoint or display, or all", kt_do_delete,
     ONCE},
    {"print", " p ", "[NAME]", "a variable, tap, in.*, u.*, record.* or out.*", kt_do_print,
     AS_TYPED},
    {"print/x", " p/x ", "[NAME]", "the same in hexadecimal", kt_do_print_hex, AS_TYPED},
    {"list", " l ", "[WHERE|-]", "show the source; again for more", kt_do_list, BARE},
    {"info", " i ", "[TOPIC]", "tell more; alone, list the topics", do_info, ONCE},
    {"where", " bt backtrace ", "", "tell the pass, the fragment and the call stack", kt_do_where,
     ONCE},
    {"pixel", "", "X Y", "go to the same step of another pixel", kt_do_pixel, ONCE},
    {"left", "", "[N]", "the same for a neighbour", kt_do_left, AS_TYPED},
    {"right", "", "[N]", "likewise", kt_do_right, AS_TYPED},
    {"up", "", "[N]", "likewise", kt_do_up, AS_TYPED},
    {"down", "", "[N]", "likewise", kt_do_down, AS_TYPED},
    {"follow", "", "[N]", "enter the pass that drew a fetch's Nth texel", kt_do_follow, ONCE},
    {"return", "", "", "come back from there", kt_do_return, ONCE},
    {"help", " h ? ", "[COMMAND]", "show this", do_help, ONCE},
    {"quit", " q exit ", "", "leave", do_quit, ONCE},
    {0}};

static const command *find_command(const char *word, kt_error *error) {
    // Without this, "pr" could be "print/x" too.
    const bool prints = strlen(word) > 1 && strncmp(word, "print", strlen(word)) == 0;
    return find(commands, "command", prints ? "print" : word, error);
}

static bool do_help(kt_debugger *self, const char *rest) {
    const command *one = *rest ? find_command(rest, self->error) : NULL;
    for (const command *each = commands; each->name; each++) {
        if (!*rest || each == one) {
            describe(&self->page, "", each);
        }
    }
    KT_SAY(&self->page, "%s",
           *rest ? "" : "The start of a name is enough, and an empty line repeats.\n");
    return !*rest || one;
}

// --- Running lines -------------------------------------------------------------------------------

static bool run_line(kt_debugger *self, const char *line) {
    static const char blanks[] = " \t\r\n";
    line += strspn(line, blanks);
    line = *line ? line : self->repeat;
    size_t length = strlen(line);
    while (length > 0 && strchr(blanks, line[length - 1])) {
        length--;
    }
    if (length == 0 || *line == '#') {
        return true;
    }
    char words[KT_MAX_LINE_BYTES];
    (void)snprintf(words, sizeof words, "%.*s", (int)(length < sizeof words ? length : 0), line);
    self->repeat[0] = '\0';
    if (length >= sizeof words) {
        return KT_FAIL(self->error, "a line has at most %d bytes", KT_MAX_LINE_BYTES - 1);
    }
    char *end = words + strcspn(words, blanks);
    const char *rest = end + strspn(end, blanks);
    *end = '\0';
    const command *found = find_command(words, self->error);
    if (found && *rest && !*found->operands) {
        return KT_FAIL(self->error, "%s takes nothing after it", found->name);
    }
    if (found && found->repeats != ONCE) {
        const bool keeps = found->repeats == AS_TYPED || strcmp(rest, "-") == 0;
        (void)snprintf(self->repeat, sizeof self->repeat, "%s %s", found->name, keeps ? rest : "");
    }
    return found && found->run(self, rest);
}

char *kt_debugger_run(kt_debugger *debugger, const char *line, kt_error *error) {
    KT_STANDARD_MODE;
    if (!kt_page_open(&debugger->page, false, error)) {
        return NULL;
    }
    debugger->error = error;
    debugger->out_of_memory = false;
    const bool done =
        run_line(debugger, line) && (!debugger->out_of_memory || KT_FAIL(error, "out of memory"));
    char *text = kt_page_close(&debugger->page, done ? error : NULL);
    if (!done) {
        free(text);
    }
    return done ? text : NULL;
}

bool kt_debugger_has_quit(const kt_debugger *debugger) {
    return debugger->quit;
}

kt_debugger *kt_debugger_create(kt_tracer *tracer, const kt_scene *scene,
                                const kt_trace_request *request, kt_error *error) {
    KT_STANDARD_MODE;
    kt_debugger *self = malloc(sizeof *self);
    if (!self) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    *self = (kt_debugger){.tracer = tracer, .scene = scene, .visit = self->visits, .error = error};
    if (!kt_visit_open(self, self->visit, request)) {
        free(self);
        return NULL;
    }
    return self;
}

void kt_debugger_destroy(kt_debugger *debugger) {
    for (int index = 0; debugger && index < KT_MAX_FOLLOWS; index++) {
        kt_visit_close(&debugger->visits[index]);
    }
    free(debugger);
}
