// A history of a scene's changes, in steps that can be taken back.
#ifndef KARAT_SCENE_UNDO_H
#define KARAT_SCENE_UNDO_H

#include "world.h"

// It keeps what is deleted, so an entity comes back at its address and place, with its comments and
// bindings. Once it has a step, change the scene only inside steps, and keep its list of shaders.
typedef struct kt_undo kt_undo;

kt_undo *kt_undo_create(kt_scene *scene, kt_error *error);
// Call it before the scene is destroyed. Accepts NULL.
void kt_undo_destroy(kt_undo *undo);

// Records every change until one of the next two calls, also those that bindings make.
void kt_undo_begin(kt_undo *undo);
// Takes the changes back, and leaves the history as it was.
void kt_undo_cancel(kt_undo *undo);
// Ends the step, or with `join` adds it to the one before. A step without changes is dropped.
// Fails when memory ran out: the changes then stay, and the history is empty.
bool kt_undo_commit(kt_undo *undo, bool join, kt_error *error);

// False when there is no such step.
bool kt_undo_back(kt_undo *undo);
bool kt_undo_forward(kt_undo *undo);
// Equal numbers mean equal scenes. It starts at 0.
uint64_t kt_undo_version(const kt_undo *undo);

#endif
