/* The operands of an instruction lie right before it, each as an llvm::Use that points back at it. Its first
 * four bytes are its opcode, then its flags, then such details as a predicate. */
#include "compiler/trace/watch.h"

#include <sys/uio.h>

enum { MOST_WATCHED = 128, FLAG_BITS = 0xfe00, DETAIL_SHIFT = 16 };

typedef struct {
    struct {
        uint64_t value, next, previous, user;
    } uses[WATCHED_OPERANDS];
    uint32_t header;
} Image;

void watch_add(Watchlist *list, uint64_t instruction, Arena *arena) {
    if (list->count < MOST_WATCHED)
        VEC_PUSH(arena, list, (Watched){.address = instruction});
}

void watch_remove(Watchlist *list, uint64_t instruction) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].address == instruction)
            list->items[i--] = list->items[--list->count];
}

/* To drop a flag or an operand is always safe, so that is no change. */
static void compare(Watched *watched, const Image *image, WatchedChanges *changes, Arena *arena) {
    for (size_t i = WATCHED_OPERANDS; i-- && image->uses[i].user == watched->address;) {
        uint64_t value = image->uses[i].value;
        if (value && watched->operands[i] && value != watched->operands[i])
            VEC_PUSH(arena, changes, (Change){CHANGE_OPERAND, watched->address, .value = value});
        watched->operands[i] = value;
    }
    if (watched->was_read &&
        (image->header & ~watched->header & FLAG_BITS || (image->header ^ watched->header) >> DETAIL_SHIFT))
        VEC_PUSH(arena, changes, (Change){.kind = CHANGE_FLAGS, .instruction = watched->address});
    watched->header = image->header;
    watched->was_read = true;
}

WatchedChanges watch_look(Watchlist *list, const Tracee *tracee) {
    Image images[MOST_WATCHED];
    struct iovec theirs[MOST_WATCHED];
    for (size_t i = 0; i < list->count; i++) {
        uint64_t start = list->items[i].address - sizeof images[i].uses;
        theirs[i] = (struct iovec){(void *)start, sizeof images[i]}; // NOLINT(performance-no-int-to-ptr)
    }
    ssize_t length = list->count
                         ? process_vm_readv(tracee->process.id, &(struct iovec){images, sizeof images}, 1,
                                            theirs, list->count, 0)
                         : 0;
    WatchedChanges changes = {0};
    for (size_t i = 0; length > 0 && i < (size_t)length / sizeof(Image); i++)
        compare(&list->items[i], &images[i], &changes, tracee->arena);
    return changes;
}
