#include "child.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The socket is the standard input. Assimp may print to the other two.
static FILE *out(void) {
    static FILE *stream;
    static char buffer[1 << 17]; // each write wakes Karat
    if (!stream &&
        (!(stream = fdopen(0, "w")) || setvbuf(stream, buffer, _IOFBF, sizeof buffer) != 0)) {
        _Exit(EXIT_FAILURE);
    }
    return stream;
}

void put(const void *data, size_t size) {
    const size_t padding = -size % 4;
    if ((size > 0 && fwrite(data, size, 1, out()) != 1) ||
        (padding > 0 && fwrite("\0\0\0", padding, 1, out()) != 1)) {
        _Exit(EXIT_FAILURE);
    }
}

void put_word(uint32_t word) {
    put(&word, sizeof word);
}

void put_text(const char *text) {
    put_word((uint32_t)strlen(text));
    put(text, strlen(text) + 1);
}

void flush(void) {
    if (fflush(out()) != 0) {
        _Exit(EXIT_FAILURE);
    }
}

void take(void *data, size_t size) {
    if (fread(data, 1, size, stdin) != size) {
        _Exit(EXIT_FAILURE);
    }
}

void fail(const char *cause) {
    put_word(KT_WIRE_FAILURE);
    put_text(cause);
    flush();
    _Exit(EXIT_SUCCESS);
}
