// Where the outside models and images are. assets.sh tells scripts the same.
#ifndef KT_TESTS_ASSETS_H
#define KT_TESTS_ASSETS_H

#include <stdlib.h>

static inline const char *assets_folder(void) {
    const char *chosen = getenv("KARAT_ASSETS");
    return chosen ? chosen : "../shared/assets";
}

#endif
