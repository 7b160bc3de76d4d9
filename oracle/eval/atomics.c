/* What one thread shows of atomics. Another thread may race with an atomic access, and no other access of the
 * source rules that out. So if the target still makes the access, it must be as wide and as strongly ordered.
 */
#include "oracle/eval/atomics.h"

static bool overlaps(const LoggedAccess *one, const LoggedAccess *other) {
    return pointer_object(one->pointer) == pointer_object(other->pointer) &&
           logged_accesses_overlap(one, other);
}

static unsigned ordering_of(const LoggedAccess *access) {
    return access->site.instruction->ordering;
}

static bool is_shared(const Machine *source, unsigned row, const LoggedAccess *access) {
    unsigned object = pointer_object(access->pointer);
    return object < OBJECT_FIRST_LOCAL && machine_object(source, row, object).writable &&
           !pair_is_private(source->pair, object) &&
           machine_lets_callee_access(&source->histories[row], object, 0);
}

/* A store may go if another follows it, and a load may take its value from any access nearby. */
static bool must_stay_atomic(const History *history, const LoggedAccess *access) {
    for (const LoggedAccess *other = history->accesses.items;
         other < history->accesses.items + history->accesses.count; other++) {
        if (other == access || !overlaps(access, other))
            continue;
        bool supersedes = access->site.writes ? other->site.writes && other > access
                                              : ordering_of(other) != ordering_of(access);
        if (supersedes || !ordering_of(other))
            return false;
    }
    const IrFunction *function = access->site.invocation->function;
    return access->site.writes ||
           ir_count_uses(function, (IrRef)(access->site.instruction - function->values.items));
}

/* Fences may stand in for an ordering. */
static bool is_weakened(const Machine *target, unsigned row, const LoggedAccess *access) {
    const History *history = &target->histories[row];
    unsigned needed =
        ordering_of(access) & (target->pair->has_fences ? IR_UNORDERED | IR_UPDATES : UINT8_MAX);
    bool is_made = false;
    for (const LoggedAccess *own = history->accesses.items;
         own < history->accesses.items + history->accesses.count; own++) {
        if (own->site.writes != access->site.writes || !overlaps(own, access))
            continue;
        if (own->size >= access->size && !(needed & ~ordering_of(own)))
            return false;
        is_made = true;
    }
    return is_made;
}

const LoggedAccess *atomics_find_weakened(const Machine *source, const Machine *target, unsigned row) {
    const History *history = &source->histories[row];
    for (const LoggedAccess *access = history->accesses.items;
         access < history->accesses.items + history->accesses.count; access++)
        if (ordering_of(access) && is_shared(source, row, access) && must_stay_atomic(history, access) &&
            is_weakened(target, row, access))
            return access;
    return NULL;
}
