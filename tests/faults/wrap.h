// Defines a function that takes the place of one in a library. checks.mk finds these lines, and
// passes each name to the linker's --wrap.
#ifndef KT_TESTS_FAULTS_WRAP_H
#define KT_TESTS_FAULTS_WRAP_H

#define WRAP(type, name, ...)        \
    type __real_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__)

#endif
