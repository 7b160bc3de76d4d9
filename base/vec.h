/* Growable arrays in an arena. A zeroed one is empty. Pushing may move the items. */
#pragma once

#include "base/arena.h"

#include <string.h>

#define VEC(Type)               \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

typedef VEC(const char *) StringList;

static inline void *vec_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity)
        return items;
    *capacity = count < 4 ? 8 : 2 * count;
    void *grown = arena_alloc_raw(arena, *capacity, size);
    return items ? memcpy(grown, items, count * size) : grown;
}

#define VEC_PUSH(arena, vec, ...)                                                                         \
    do {                                                                                                  \
        __typeof__(*(vec)->items) pushed_item = (__VA_ARGS__);                                            \
        (vec)->items = (__typeof__((vec)->items))vec_make_room(arena, (void *)(vec)->items, (vec)->count, \
                                                               &(vec)->capacity, sizeof pushed_item);     \
        (vec)->items[(vec)->count++] = pushed_item;                                                       \
    } while (0)
