/* Memory that is handed out piece by piece and freed all at once.
 *
 * A zeroed Arena is empty and ready. Allocation never fails: when memory runs out the process ends with
 * ARENA_EXIT_NO_MEMORY, and its parent takes over. */
#pragma once

#include <stddef.h>
#include <string.h>

enum { ARENA_EXIT_NO_MEMORY = 99, ARENA_ALIGNMENT = 16 };

#define ARENA_ALIGNED(bytes) (((bytes) + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1))

typedef struct ArenaChunk ArenaChunk;

typedef struct {
    ArenaChunk *chunks; /* newest first */
    ArenaChunk *spare;  /* emptied by arena_reset, kept for reuse */
    char *next;
    size_t room; /* from `next` on; a multiple of the alignment */
} Arena;

/* For arena_alloc_raw, when the current chunk has no room. */
void *arena_alloc_in_new_chunk(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* Memory for `count` items, not zeroed. */
__attribute__((returns_nonnull)) static inline void *arena_alloc_raw(Arena *arena, size_t count,
                                                                     size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes >= arena->room)
        return arena_alloc_in_new_chunk(arena, count, size);
    char *start = arena->next;
    arena->next += ARENA_ALIGNED(bytes);
    arena->room -= ARENA_ALIGNED(bytes);
    return start;
}

/* The same, zeroed. */
static inline void *arena_alloc(Arena *arena, size_t count, size_t size) {
    return memset(arena_alloc_raw(arena, count, size), 0, count * size);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) __attribute__((returns_nonnull));
char *arena_string(Arena *arena, const char *string);
char *arena_substring(Arena *arena, const char *start, size_t length);

/* Ends the life of everything in the arena, and keeps some of the memory for what comes next. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))
#define ARENA_COPY(arena, Type, items, count) \
    ((Type *)arena_copy(arena, (const void *)(items), count, sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
