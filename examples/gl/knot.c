// An ordinary OpenGL ES 3.0 program that knows nothing of Karat: it draws a knot that turns by the
// clock, with no window, for 120 frames or as many as its argument says.
//
//     cc knot.c -o knot -lEGL -lGLESv2
//     karat run --clock 60 --frame 30 --screenshot knot.png -- ./knot
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 640, HEIGHT = 360, FRAMES = 120, RINGS = 240, SIDES = 24 };

// Each instance is one ring of the tube, as a strip.
static const char vertex_text[] =
    "#version 300 es\n"
    "uniform vec2 steps;\n"
    "uniform float angle, aspect;\n"
    "out vec3 normal;\n"
    "out float along;\n"
    "vec3 curve(float t) {\n"
    "    return vec3(sin(t) + 2.0 * sin(2.0 * t), cos(t) - 2.0 * cos(2.0 * t), -sin(3.0 * t));\n"
    "}\n"
    "void main() {\n"
    "    vec2 turn = 6.2831853 * vec2(gl_InstanceID + gl_VertexID % 2, gl_VertexID / 2) / steps;\n"
    "    vec3 ahead = normalize(curve(turn.x + 0.01) - curve(turn.x - 0.01));\n"
    "    vec3 side = normalize(cross(ahead, vec3(0, 0, 1)));\n"
    "    vec3 outward = cos(turn.y) * side + sin(turn.y) * cross(side, ahead);\n"
    "    mat3 spin = mat3(cos(angle), 0, -sin(angle), 0, 1, 0, sin(angle), 0, cos(angle));\n"
    "    vec3 p = spin * (curve(turn.x) + 0.55 * outward) + vec3(0, 0.4, -12);\n"
    "    gl_Position = vec4(3.0 * p.x / aspect, 3.0 * p.y, -1.1 * p.z - 2.0, -p.z);\n"
    "    normal = spin * outward;\n"
    "    along = turn.x;\n"
    "}\n";

static const char fragment_text[] =
    "#version 300 es\n"
    "precision highp float;\n"
    "in vec3 normal;\n"
    "in float along;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 n = normalize(normal), light = normalize(vec3(-1, 2, 2));\n"
    "    vec3 paint = 0.6 + 0.4 * cos(along + vec3(0, 2, 4));\n"
    "    float diffuse = max(dot(n, light), 0.0);\n"
    "    float shine = pow(max(reflect(-light, n).z, 0.0), 40.0);\n"
    "    color = vec4(paint * (0.25 + 0.75 * diffuse) + 0.6 * shine, 1);\n"
    "}\n";

static void require(int success, const char *what) {
    if (!success) {
        (void)fprintf(stderr, "knot: cannot %s\n", what);
        exit(1);
    }
}

static double seconds(void) {
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static EGLSurface open_surface(EGLDisplay display) {
    static const EGLint wishes[] = {EGL_SURFACE_TYPE,
                                    EGL_PBUFFER_BIT,
                                    EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_ES3_BIT,
                                    EGL_RED_SIZE,
                                    8,
                                    EGL_DEPTH_SIZE,
                                    24,
                                    EGL_SAMPLES,
                                    4,
                                    EGL_NONE};
    static const EGLint size[] = {EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    require(eglInitialize(display, NULL, NULL) &&
                eglChooseConfig(display, wishes, &config, 1, &count) && count == 1,
            "find an EGL configuration");
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    require(context && eglMakeCurrent(display, surface, surface, context), "make a context");
    return surface;
}

static void attach(GLuint program, GLenum stage, const char *text) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

int main(int argc, char **argv) {
    const long frames = argc > 1 ? strtol(argv[1], NULL, 10) : FRAMES;
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLSurface surface = open_surface(display);
    printf("Drawing on %s\n", glGetString(GL_RENDERER));

    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_text);
    attach(program, GL_FRAGMENT_SHADER, fragment_text);
    glLinkProgram(program);
    glUseProgram(program);
    require(glGetError() == GL_NO_ERROR, "build the shaders");
    glUniform2f(glGetUniformLocation(program, "steps"), RINGS, SIDES);
    glUniform1f(glGetUniformLocation(program, "aspect"), (float)WIDTH / HEIGHT);

    const double start = seconds();
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.1f, 0.11f, 0.14f, 1);
    for (long frame = 0; frame < frames; frame++) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniform1f(glGetUniformLocation(program, "angle"), (float)(seconds() - start));
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (SIDES + 1), RINGS);
        eglSwapBuffers(display, surface);
    }
    eglTerminate(display);
    return 0;
}
