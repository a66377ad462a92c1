// An assertion for cmocka tests. Include it after <cmocka.h>.
#ifndef KARAT_CMOCKA_H
#define KARAT_CMOCKA_H

#include <karat/golden.h>

// Define it first to put the images of failures somewhere other than ./karat-failures.
#ifndef KT_FAILURES_FOLDER
#define KT_FAILURES_FOLDER NULL
#endif

// Fails the test unless the kt_image matches the PNG, as kt_image_check() sees it.
#define kt_assert_golden(image, golden)                                                     \
    do {                                                                                    \
        kt_error kt_assertion;                                                              \
        if (kt_image_check(image, golden, KT_FAILURES_FOLDER, &kt_assertion) != KT_MATCH) { \
            fail_msg("%s", kt_assertion.message);                                           \
        }                                                                                   \
    } while (0)

#endif
