// The program that runs Assimp. It is built on its own, and carried inside the library.
#ifndef KT_MODEL_ASSIMP_CHILD_H
#define KT_MODEL_ASSIMP_CHILD_H

#include "../wire.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>
#include <stddef.h>

// These end the process if Karat has gone.
void put(const void *data, size_t size);
void put_word(uint32_t word);
void put_text(const char *text);
void flush(void);
void take(void *data, size_t size);
_Noreturn void fail(const char *cause);

// Assimp's only way to files: it asks Karat for them.
struct aiFileIO *asked_files(void);

void put_material(const struct aiMaterial *material);
void put_scene(const struct aiScene *scene);

#endif
