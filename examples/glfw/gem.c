// An ordinary OpenGL 3.3 program, which knows nothing of Karat. A geometry shader bursts a gem into
// its faces, and a clip plane cuts off the lowest. It runs until its window is closed.
//
//     cc gem.c -o gem -lglfw -lGL
#define GLFW_INCLUDE_GLCOREARB
#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>

#include <stdio.h>
#include <stdlib.h>

enum { SIDES = 8 };

static const char vertex_text[] =
    "#version 330 core\n"
    "uniform float seconds;\n"
    "out vec3 place;\n"
    "void main() {\n"
    "    float angle = seconds + float(gl_InstanceID + gl_VertexID / 2) * radians(45.0);\n"
    "    place = vec3(cos(angle), 0.2, sin(angle));\n"
    "    if (gl_VertexID % 3 == 0) place = vec3(0, gl_VertexID == 0 ? 0.8 : -1.2, 0);\n"
    "}\n";

static const char geometry_text[] =
    "#version 330 core\n"
    "layout(triangles) in;\n"
    "layout(triangle_strip, max_vertices = 3) out;\n"
    "in vec3 place[];\n"
    "flat out vec3 normal;\n"
    "out vec3 weights;\n"
    "void main() {\n"
    "    vec3 facing = normalize(cross(place[1] - place[0], place[2] - place[0]));\n"
    "    facing *= sign(dot(facing, place[0]));\n"
    "    for (int corner = 0; corner < 3; corner++) {\n"
    "        vec3 at = place[corner] + 0.15 * facing;\n"
    "        normal = facing;\n"
    "        weights = vec3(equal(ivec3(corner), ivec3(0, 1, 2)));\n"
    "        gl_ClipDistance[0] = at.y + 0.9;\n"
    "        gl_Position = vec4(1.8 * at.x, 2.4 * (at.y - 0.3 * at.z), -at.z, 3.5 - at.z);\n"
    "        EmitVertex();\n"
    "    }\n"
    "}\n";

static const char fragment_text[] =
    "#version 330 core\n"
    "flat in vec3 normal;\n"
    "in vec3 weights;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    float light = 0.55 + 0.45 * dot(normal, normalize(vec3(-1, 2, 2)));\n"
    "    float edge = 1.0 - smoothstep(0.02, 0.04, min(weights.x, min(weights.y, weights.z)));\n"
    "    color = vec4(mix(light * vec3(0.1, 0.8, 0.6), vec3(1, 0.85, 0.4), edge), 1);\n"
    "}\n";

static void attach(GLuint program, GLenum stage, const char *text) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

int main(void) {
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_SAMPLES, 4);
        window = glfwCreateWindow(640, 480, "Gem", NULL, NULL);
    }
    if (!window) {
        (void)fputs("gem: there is no window with OpenGL 3.3\n", stderr);
        return EXIT_FAILURE;
    }
    glfwMakeContextCurrent(window);
    printf("GL_RENDERER: %s\n", glGetString(GL_RENDERER));

    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_text);
    attach(program, GL_GEOMETRY_SHADER, geometry_text);
    attach(program, GL_FRAGMENT_SHADER, fragment_text);
    glLinkProgram(program);
    glUseProgram(program);
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CLIP_DISTANCE0);
    glClearColor(0.08f, 0.09f, 0.12f, 1);

    while (!glfwWindowShouldClose(window) && glGetError() == GL_NO_ERROR) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniform1f(glGetUniformLocation(program, "seconds"), (float)glfwGetTime());
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, SIDES);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    const int status = glfwWindowShouldClose(window) ? EXIT_SUCCESS : EXIT_FAILURE;
    glfwTerminate();
    return status;
}
