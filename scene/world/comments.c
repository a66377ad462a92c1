// Keeps the file's comments in place while entities come and go.
#include "world.h"

#include <stdlib.h>

void kt_comments_free(kt_comment *first) {
    for (kt_comment *next; first; first = next) {
        next = first->next;
        free(first);
    }
}

// Moves the first comments of one element to the front of another's.
static void move_comments(kt_component *from, kt_component *to, uint32_t count,
                          kt_comment_place place) {
    kt_comment **end = &to->comments;
    for (; count > 0; count--) {
        kt_comment *comment = from->comments;
        from->comments = comment->next;
        comment->place = place;
        comment->next = *end;
        *end = comment;
        end = &comment->next;
    }
}

static kt_component *heir_of(const kt_entity *entity) {
    return entity->next ? entity->next->components[KT_COMPONENT_ENTITY]
                        : entity->scene->root->components[KT_COMPONENT_SCENE];
}

// A comment before an entity may be a heading, or other entities put aside, so it outlives it.
void kt_comments_lend(kt_entity *entity) {
    kt_component *own = entity->components[KT_COMPONENT_ENTITY];
    entity->lent_comments = 0;
    for (const kt_comment *comment = own ? own->comments : NULL;
         comment && comment->place == KT_BEFORE; comment = comment->next) {
        entity->lent_comments++;
    }
    if (entity->lent_comments) {
        move_comments(own, heir_of(entity), entity->lent_comments,
                      entity->next ? KT_BEFORE : KT_LAST_INSIDE);
    }
}

void kt_comments_take_back(kt_entity *entity) {
    if (entity->lent_comments) {
        move_comments(heir_of(entity), entity->components[KT_COMPONENT_ENTITY],
                      entity->lent_comments, KT_BEFORE);
    }
}
