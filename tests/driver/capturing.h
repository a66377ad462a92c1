// For a test that is also the program that it captures: it starts itself anew under `karat run`.
#ifndef KT_TESTS_CAPTURING_H
#define KT_TESTS_CAPTURING_H

#include "gl_testing.h"

// Gives scripts $KARAT, and this file as $PROGRAM.
bool name_programs(const char *own_path);
// Runs in the scratch folder, where `capture NAME` takes frame 3 of the program with that argument.
// Returns all that the script printed.
const char *shell(int status, const char *script);
// Draws the capture into gl.png with OpenGL.
void replay_or_skip(const char *capture);

#endif
