// Compiles changed shaders on another thread. The document then finds them in the cache, and so
// loads them without holding up the window.
#include "editor.h"

static void compile(void *compiler) {
    kt_compiler *self = compiler;
    kt_shader_file *file = kt_load_shaders(self->context, &self->shaders, &self->error);
    self->failed = !file;
    kt_shader_file_close(file);
}

bool kt_compiler_is_busy(const kt_compiler *compiler) {
    return compiler->worker && !kt_worker_wait(compiler->worker, 0);
}

void kt_compiler_end(kt_compiler *compiler) {
    kt_worker_destroy(compiler->worker);
    kt_context_destroy(compiler->context);
    *compiler = (kt_compiler){0};
}

static bool start(kt_compiler *self, kt_document *document) {
    self->shaders = document->host->shaders;
    self->context = kt_host_new_context(document->host, NULL);
    self->worker = self->context ? kt_worker_create(compile, self, NULL) : NULL;
    if (self->worker) {
        kt_watch_accept(&document->sources);
        kt_watch_accept(&document->folder);
        kt_worker_start(self->worker);
    }
    return self->worker;
}

// A failure is not handed on, since the document would take as long to meet it again.
static void hand_over(kt_compiler *self, kt_document *document) {
    if (self->failed) {
        document->problem = self->error;
        document->incomplete = true;
    } else {
        document->sources.stamp++; // it has yet to load them
    }
    document->host->notice_ticks = 0;
    kt_host_stay_awake(document->host);
}

bool kt_compiler_poll(kt_compiler *compiler, kt_document *document) {
    kt_host *host = document->host;
    if (!kt_compiler_is_busy(compiler)) {
        const bool is_due =
            kt_watch_changed(&document->sources) ||
            (document->shaders && document->incomplete && kt_watch_changed(&document->folder));
        if (compiler->worker && !is_due) {
            hand_over(compiler, document);
        }
        kt_compiler_end(compiler);
        if (!is_due || !host->windowed || kt_document_unsaved(document) ||
            !start(compiler, document)) {
            return false;
        }
    }
    kt_host_notify(host, "Compiling the shaders…");
    return true;
}
