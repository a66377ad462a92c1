// Usage: karat-assimp NAME, with a socket to Karat as the standard input.
#include "child.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>

// It ends with Karat, leaves no core file, and can open nothing by itself.
static void confine(void) {
    const struct rlimit none = {0, 0};
    (void)prctl(PR_SET_NAME, "karat-assimp");
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || setrlimit(RLIMIT_CORE, &none) != 0 ||
        setrlimit(RLIMIT_NOFILE, &none) != 0) {
        fail("its process cannot be confined");
    }
}

int main(int count, char **words) {
    if (count != 2) {
        return EXIT_FAILURE;
    }
    confine();
    struct aiPropertyStore *options = aiCreatePropertyStore();
    // Otherwise a file of animations alone gets a mesh that depicts its skeleton.
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
#ifdef AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION // later releases would turn the model
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, 1);
#endif
    const struct aiScene *scene = aiImportFileExWithProperties(words[1], 0, asked_files(), options);
    if (!scene) {
        fail(aiGetErrorString());
    }
    put_scene(scene);
    flush();
    _Exit(EXIT_SUCCESS);
}
