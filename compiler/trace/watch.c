/* Each operand is an llvm::Use that points back at its instruction. The uses lie right before the
 * instruction; or for a phi or a switch, where the word before it points. Four bytes hold its opcode, its
 * flags, and such details as a predicate. Releases put those before or after its type, so we look where the
 * type is, and if it is in neither place, the flags are not watched. */
#include "compiler/trace/watch.h"

#include <sys/uio.h>

enum { MOST_WATCHED = 128, FLAG_BITS = 0xfe00, DETAIL_SHIFT = 16 };

typedef struct {
    uint64_t value, next, previous, user;
} Use;

typedef struct {
    Use uses[WATCHED_OPERANDS];
    uint64_t words[3];
} Snapshot;

void watch_add(Watchlist *list, uint64_t instruction, uint64_t type, Arena *arena) {
    if (list->count < MOST_WATCHED)
        VEC_PUSH(arena, list, (Watched){instruction, .type = type});
}

void watch_remove(Watchlist *list, uint64_t instruction) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].address == instruction)
            list->items[i--] = list->items[--list->count];
}

static uint32_t header_of(const Watched *watched, const Snapshot *snapshot) {
    if (snapshot->words[1] == watched->type)
        return (uint32_t)snapshot->words[0];
    return snapshot->words[0] == watched->type ? (uint32_t)snapshot->words[2] : 0;
}

/* To drop a flag or an operand is always safe, so that is no change. */
static void compare(Watched *watched, Snapshot *snapshot, const Tracee *tracee, WatchedChanges *changes) {
    uint64_t word_before = snapshot->uses[WATCHED_OPERANDS - 1].user;
    bool are_apart = word_before != watched->address && !watched->has_no_uses;
    if (are_apart)
        watched->has_no_uses =
            !tracee_read_bytes(tracee, word_before, snapshot->uses, sizeof snapshot->uses) ||
            snapshot->uses[0].user != watched->address;
    for (size_t k = 0; k < WATCHED_OPERANDS && !watched->has_no_uses; k++) {
        size_t i = are_apart ? k : WATCHED_OPERANDS - 1 - k;
        uint64_t value = snapshot->uses[i].value;
        if (snapshot->uses[i].user != watched->address)
            break;
        if (value && watched->operands[i] && value != watched->operands[i])
            VEC_PUSH(tracee->arena, changes, (Change){CHANGE_OPERAND, watched->address, .value = value});
        watched->operands[i] = value;
    }
    uint32_t header = header_of(watched, snapshot);
    if (header && watched->header &&
        (header & ~watched->header & FLAG_BITS || (header ^ watched->header) >> DETAIL_SHIFT))
        VEC_PUSH(tracee->arena, changes, (Change){.kind = CHANGE_FLAGS, .instruction = watched->address});
    watched->header = header;
}

WatchedChanges watch_look(Watchlist *list, const Tracee *tracee) {
    Snapshot snapshots[MOST_WATCHED];
    struct iovec theirs[MOST_WATCHED];
    for (size_t i = 0; i < list->count; i++) {
        uint64_t start = list->items[i].address - sizeof snapshots[i].uses;
        theirs[i] = (struct iovec){(void *)start, sizeof snapshots[i]}; // NOLINT(performance-no-int-to-ptr)
    }
    ssize_t length = list->count
                         ? process_vm_readv(tracee->process.id, &(struct iovec){snapshots, sizeof snapshots},
                                            1, theirs, list->count, 0)
                         : 0;
    WatchedChanges changes = {0};
    for (size_t i = 0; length > 0 && i < (size_t)length / sizeof(Snapshot); i++)
        compare(&list->items[i], &snapshots[i], tracee, &changes);
    return changes;
}
