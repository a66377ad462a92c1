// Makes a GL program a worker. It keeps its own loop, and waits here between two frames.
#ifndef KT_TESTS_BENCH_GL_TURNS_H
#define KT_TESTS_BENCH_GL_TURNS_H

#include "../worker.h"

const bench_task *bench_gl_task(void);
// Before each frame. The process ends here once no more are wanted.
void bench_gl_await_frame(void);
// The time that the frame is to show.
double bench_gl_seconds(void);
_Noreturn void bench_gl_fail(const char *reason);

#endif
