/* Open addressing with linear probing, kept at most half full. */
#include "base/map.h"

#include "base/hash.h"

#include <assert.h>

static MapSlot *find_slot(const Map *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t index = hash_mix(key) & mask;
    while (map->slots[index].value && map->slots[index].key != key)
        index = (index + 1) & mask;
    return &map->slots[index];
}

void *map_get(const Map *map, uint64_t key) {
    return map->capacity ? find_slot(map, key)->value : NULL;
}

static void grow(Map *map, Arena *arena) {
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 64;
    map->slots = ARENA_NEW(arena, MapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            *find_slot(map, old.slots[i].key) = old.slots[i];
}

void map_put(Map *map, Arena *arena, uint64_t key, void *value) {
    assert(value);
    if (2 * map->count >= map->capacity)
        grow(map, arena);
    MapSlot *slot = find_slot(map, key);
    map->count += !slot->value;
    *slot = (MapSlot){key, value};
}

void map_clear(Map *map) {
    if (map->capacity)
        memset(map->slots, 0, map->capacity * sizeof(MapSlot));
    map->count = 0;
}
