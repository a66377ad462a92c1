// Properties that follow other properties. Each has at most one source, so they form trees.
#include "world.h"

#include <stdlib.h>

struct kt_binding {
    kt_component *source, *follower;
    const kt_property *source_property, *follower_property;
    kt_binding *next_source;    // in follower->sources
    kt_binding *next_follower;  // in source->followers
    kt_binding **follower_link; // what points here in that list, which may be long
    kt_binding *next_pending;
    bool queued;
};

static const kt_binding *source_of(const kt_component *component, const kt_property *property) {
    const kt_binding *binding = component->sources;
    while (binding && binding->follower_property != property) {
        binding = binding->next_source;
    }
    return binding;
}

static bool holds_every_value(const kt_property *follower, const kt_property *source) {
    return follower->choices == source->choices && follower->type == source->type &&
           follower->width == source->width && follower->min <= source->min &&
           follower->max >= source->max;
}

static bool descends_from(const kt_component *component, const kt_property *property,
                          const kt_component *ancestor, const kt_property *ancestor_property) {
    while (component != ancestor || property != ancestor_property) {
        const kt_binding *binding = ancestor->followers ? source_of(component, property) : NULL;
        if (!binding) {
            return false;
        }
        component = binding->source;
        property = binding->source_property;
    }
    return true;
}

bool kt_property_bind(kt_component *follower, const kt_property *follower_property,
                      kt_component *source, const kt_property *source_property, kt_error *error) {
    KT_STANDARD_MODE;
    const char *name = follower_property->name, *source_name = source_property->name;
    if (!holds_every_value(follower_property, source_property)) {
        return KT_FAIL_AT(follower, error, "%s cannot hold every value of %s", name, source_name);
    }
    if (source_of(follower, follower_property)) {
        return KT_FAIL_AT(follower, error, "%s already follows a property", name);
    }
    if (descends_from(source, source_property, follower, follower_property)) {
        return KT_FAIL_AT(follower, error, "binding %s to %s makes a cycle", name, source_name);
    }
    kt_binding *binding = malloc(sizeof *binding);
    if (!binding) {
        return KT_NO_MEMORY(error);
    }
    *binding = (kt_binding){.source = source,
                            .follower = follower,
                            .source_property = source_property,
                            .follower_property = follower_property,
                            .next_source = follower->sources,
                            .next_follower = source->followers,
                            .follower_link = &source->followers};
    if (source->followers) {
        source->followers->follower_link = &binding->next_follower;
    }
    follower->sources = source->followers = binding;
    return true;
}

static kt_binding *push_followers(kt_binding *pending, const kt_component *source,
                                  const kt_property *property) {
    for (kt_binding *binding = source->followers; binding; binding = binding->next_follower) {
        if (binding->source_property == property && !binding->queued) {
            binding->queued = true;
            binding->next_pending = pending;
            pending = binding;
        }
    }
    return pending;
}

// Keeps its own stack, so a chain may be any length.
bool kt_bindings_propagate(kt_component *source, const kt_property *property, kt_error *error) {
    bool stored = true;
    kt_binding *pending = push_followers(NULL, source, property);
    while (pending) {
        kt_binding *binding = pending;
        pending = binding->next_pending;
        binding->queued = false;
        const kt_value value = kt_property_get(binding->source, binding->source_property);
        bool changed = false;
        if (kt_property_is_set(binding->source, binding->source_property)) {
            stored &=
                kt_property_store(binding->follower, binding->follower_property, value, &changed);
        } else {
            stored &= kt_property_reset(binding->follower, binding->follower_property, &changed);
        }
        if (changed) {
            pending = push_followers(pending, binding->follower, binding->follower_property);
        }
    }
    return stored || KT_NO_MEMORY(error);
}

static void unbind(kt_binding *binding) {
    kt_binding **link = &binding->follower->sources;
    while (*link != binding) {
        link = &(*link)->next_source;
    }
    *link = binding->next_source;
    *binding->follower_link = binding->next_follower;
    if (binding->next_follower) {
        binding->next_follower->follower_link = binding->follower_link;
    }
    free(binding);
}

void kt_bindings_drop(kt_component *component) {
    for (kt_binding *binding = component->sources, *next; binding; binding = next) {
        next = binding->next_source;
        unbind(binding);
    }
    for (kt_binding *binding = component->followers, *next; binding; binding = next) {
        next = binding->next_follower;
        unbind(binding);
    }
}
