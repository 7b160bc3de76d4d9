/* An arena is a list of chunks. Most have one standard size and are reused; a large request gets its own. */
#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CHUNK_SIZE = 128 * 1024 };

struct ArenaChunk {
    ArenaChunk *next;
    size_t size;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

static _Noreturn void out_of_memory(void) {
    fputs("out of memory\n", stderr);
    _exit(ARENA_EXIT_NO_MEMORY);
}

static ArenaChunk *add_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = arena->spare;
    if (chunk && size == CHUNK_SIZE)
        arena->spare = chunk->next;
    else
        chunk = malloc(sizeof *chunk + size);
    if (!chunk)
        out_of_memory();
    chunk->size = size;
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    return chunk;
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > (size_t)-1 / 2)
        out_of_memory();
    bytes = ARENA_ALIGNED(bytes);
    if (bytes > CHUNK_SIZE / 2)
        return add_chunk(arena, bytes)->bytes;
    char *start = add_chunk(arena, CHUNK_SIZE)->bytes;
    arena->next = start + bytes;
    arena->room = CHUNK_SIZE - bytes;
    return start;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc_raw(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_substring(Arena *arena, const char *start, size_t length) {
    char *copy = arena_alloc_raw(arena, length + 1, 1);
    if (length)
        memcpy(copy, start, length);
    copy[length] = '\0';
    return copy;
}

char *arena_string(Arena *arena, const char *string) {
    return string ? arena_substring(arena, string, strlen(string)) : NULL;
}

void arena_reset(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        if (chunk->size == CHUNK_SIZE) {
            chunk->next = arena->spare;
            arena->spare = chunk;
        } else {
            free(chunk);
        }
    }
    arena->next = NULL;
    arena->room = 0;
}

void arena_free(Arena *arena) {
    arena_reset(arena);
    while (arena->spare) {
        ArenaChunk *chunk = arena->spare;
        arena->spare = chunk->next;
        free(chunk);
    }
}
