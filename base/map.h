/* A hash table from 64-bit keys to pointers, in an arena. A zeroed one is empty. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    uint64_t key;
    void *value;
} MapSlot;

typedef struct {
    MapSlot *slots;
    size_t count, capacity;
} Map;

/* NULL if the key is absent. */
void *map_get(const Map *map, uint64_t key);
/* `value` must not be NULL. */
void map_put(Map *map, Arena *arena, uint64_t key, void *value);
/* Empties it, and keeps its room. */
void map_clear(Map *map);

static inline uint64_t map_pointer_key(const void *pointer) {
    return (uint64_t)(uintptr_t)pointer;
}
