// How EGL and GLX alike hold a config's attribute against what a program asks for.
#ifndef KT_DRIVER_WINDOW_WISHES_H
#define KT_DRIVER_WINDOW_WISHES_H

#include <stdbool.h>

enum { DONT_CARE = -1 };

typedef enum criterion { AT_LEAST, EXACTLY, ALL_BITS, IGNORED } criterion;

typedef struct attribute {
    int name, value;
    criterion criterion;
    int wanted; // unless the program says otherwise
} attribute;

static inline bool is_met(const attribute *own) {
    return own->wanted == DONT_CARE || own->criterion == IGNORED ||
           (own->criterion == AT_LEAST  ? own->value >= own->wanted
            : own->criterion == EXACTLY ? own->value == own->wanted
                                        : (own->value & own->wanted) == own->wanted);
}

#endif
