#include "base.h"

uint32_t kt_names_find(const kt_names *names, const char *name) {
    const json_t *number = json_object_get(names->table, name);
    return number ? (uint32_t)json_integer_value(number) : KT_UNNAMED;
}

bool kt_names_set(kt_names *names, const char *name, uint32_t number) {
    names->table = names->table ? names->table : json_object();
    return json_object_set_new_nocheck(names->table, name, json_integer(number)) == 0;
}

void kt_names_free(kt_names *names) {
    json_decref(names->table);
    names->table = NULL;
}
