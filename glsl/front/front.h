// From text to SPIR-V, through glslang.
#ifndef KT_GLSL_FRONT_FRONT_H
#define KT_GLSL_FRONT_FRONT_H

#include "../glsl.h"

#include <stdlib.h>
#include <string.h>

// The parts of a text are the user's, the prologue and the epilogue. Each line's top bits tell its
// part, which is named by a suffix to the source's name.
enum { KT_GLSL_PART_COUNT = 3 };
extern const char *const kt_glsl_part_suffixes[KT_GLSL_PART_COUNT];

static inline const char *kt_glsl_name_of(const kt_glsl_source *source) {
    return source->name ? source->name : "shader";
}

// The name of the include that is this part, or NULL. Their parts follow the three above.
const char *kt_glsl_part_file(const kt_glsl_source *source, uint32_t part);
// kt_glsl_join_text() for a text that starts on this line.
char *kt_glsl_join_unit(const kt_glsl_source *source, uint32_t first_line, kt_error *error);
// A copy of its text with blanks for each plain #line, for free(). NULL if it has none, or if a
// result could depend on them.
char *kt_glsl_without_lines(const kt_glsl_source *source);
// Returns a new text, for free().
char *kt_glsl_expand_includes(const kt_glsl_source *source, const char *joined, kt_error *error);
// The text without a BOM and with plain line ends, and after its NUL the same without comments.
// For free(); NULL when out of memory.
char *kt_glsl_plain_and_bare(const char *text, size_t size);
// What follows the directive's name, or NULL if the line is another.
const char *kt_glsl_after_directive(const char *line, const char *name);
// Whether the text names it, and never after a type.
bool kt_glsl_only_calls(const char *bare, const char *function);
// Refuses what would exhaust glslang's stack. The text has been preprocessed.
bool kt_glsl_check_text(const kt_glsl_source *source, const char *text, kt_error *error);
// Puts the first errors of glslang's log as FILE:LINE.
void kt_glsl_explain(const kt_glsl_source *source, const char *log, kt_error *error);

// These two take a preprocessed text too. glslang's time grows with the numbers in a struct, which
// can double from line to line.
bool kt_glsl_has_huge_struct(char *text);
// Blanks the `const` of each variable whose value glslang would refuse to work out, such as an
// inverse(). Returns whether a global has such a value, which it allows only with relaxed errors.
bool kt_glsl_demote_constants(char *text);

// Of a joined or a preprocessed text.
static inline long version_of(const char *text) {
    return strtol(text + strlen("#version"), NULL, 10);
}

// Takes the SPIR-V of a preprocessed text, and returns it with a UserTypeGOOGLE on each uniform or
// member that is a bool or lowp. NULL when out of memory.
uint32_t *kt_glsl_add_marks(char *text, uint32_t *words, size_t *count);

// These take a joined text. After the first, no #if finds an extension that Karat lacks. The others
// are for glslang's eyes only. It does not take __VERSION__ and its like to be defined.
void kt_glsl_hide_extensions(char *text);
void kt_glsl_rename_extensions(char *text);
void kt_glsl_answer_defined(char *text);

// Each takes a preprocessed text, and returns a new one for free(), or NULL if it needs none. The
// first makes up for what glslang has only in later versions or by other names. With the second, it
// works out constant expressions rightly.
char *kt_glsl_mend_version(char *text, kt_glsl_stage stage, bool *is_out_of_memory);
char *kt_glsl_mend_constants(char *text, kt_glsl_stage stage, bool *is_out_of_memory);
// These two let a variable index gl_FragData, and an output vector.
char *kt_glsl_mend_data(char *text, kt_glsl_stage stage, bool *is_out_of_memory);
char *kt_glsl_mend_outputs(char *text, kt_glsl_stage stage, bool *is_out_of_memory);
// Whether glslang takes a short fragment shader.
typedef bool kt_glsl_parses(const char *text);
// Refuses words that GLSL forbids where they stand.
bool kt_glsl_check_words(const kt_glsl_source *source, char *text, bool relaxed,
                         kt_glsl_parses *parses, kt_error *error);
// Where a fragment shader's block of inputs has integers that are not flat, or NULL.
const char *kt_glsl_find_smooth_integers(char *text);
// Fails with the file and the line of a place in the text.
bool kt_glsl_fail_at(const kt_glsl_source *source, const char *text, const char *place,
                     const char *cause, kt_error *error);

// False if it had to stop the work, since glslang took too much memory. Some of that is then lost.
bool kt_glsl_within_budget(void (*work)(void *user), void *user);

#endif
