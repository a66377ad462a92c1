// GL's types and constants, for ES and for the desktop.
#ifndef KT_DRIVER_KHRONOS_H
#define KT_DRIVER_KHRONOS_H

#define GL_GLES_PROTOTYPES 0
#include <GLES3/gl32.h>

#include <GLES2/gl2ext.h>

#include <GL/gl.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
