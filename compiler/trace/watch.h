/* Noticing changes that LLVM makes to an instruction in place. It makes them with inline code, on which no
 * breakpoint can be set, so the instructions are compared at each stop with what they were at the last. */
#pragma once

#include "compiler/trace/change.h"
#include "compiler/trace/tracee.h"

enum { WATCHED_OPERANDS = 4 };

typedef struct {
    uint64_t address, type;
    uint64_t operands[WATCHED_OPERANDS];
    uint32_t header; /* or 0 */
    bool has_no_uses;
} Watched;

typedef VEC(Watched) Watchlist;
typedef VEC(Change) WatchedChanges;

void watch_add(Watchlist *list, uint64_t instruction, uint64_t type, Arena *arena);
void watch_remove(Watchlist *list, uint64_t instruction);
/* The changes since the last look, with only their kinds, instructions and values set. */
WatchedChanges watch_look(Watchlist *list, const Tracee *tracee);
