/* What one thread shows of atomics. Another thread may race with an atomic access, and no other access of the
 * source rules that out. So if the target still makes the access, it must be as wide and as strongly ordered.
 */
#include "oracle/eval/atomics.h"

#include "oracle/eval/race.h"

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

static bool is_part_of_update(const LoggedAccess *access) {
    return string_starts_with(access->site.invocation->function->name, IR_ATOMIC);
}

static unsigned ordering_given(const LoggedAccess *access) {
    return ordering_of(access) | (is_part_of_update(access) ? IR_UPDATES : 0) |
           (ordering_of(access) & IR_MAY_ACQUIRE ? IR_ACQUIRES | IR_SEQUENTIAL : 0);
}

/* A store may be merged with another, and a load may take its value from any access nearby. */
static bool must_stay_atomic(const History *history, const LoggedAccess *access) {
    for (const LoggedAccess *other = history->accesses.items;
         other < history->accesses.items + history->accesses.count; other++) {
        if (other == access || !overlaps(access, other))
            continue;
        bool supersedes =
            access->site.writes ? other->site.writes : ordering_of(other) != ordering_of(access);
        if (supersedes || !ordering_of(other))
            return false;
    }
    return true;
}

static bool is_same_kind(const LoggedAccess *own, const LoggedAccess *access) {
    return own->site.writes == access->site.writes && overlaps(own, access);
}

/* Fences may stand in for an ordering. */
static bool is_ordered_enough(const Machine *target, const LoggedAccess *own, unsigned ordering) {
    unsigned needed =
        ordering & (target->pair->has_fences ? IR_UNORDERED | IR_UPDATES : ~(unsigned)IR_MAY_ACQUIRE);
    return !(needed & ~ordering_given(own));
}

/* Does the target make the access, but nowhere as wide and as strongly ordered? */
static bool is_weakened(const Machine *target, unsigned row, const LoggedAccess *access, unsigned ordering) {
    const History *history = &target->histories[row];
    bool is_made = false;
    for (const LoggedAccess *own = history->accesses.items;
         own < history->accesses.items + history->accesses.count; own++) {
        if (!is_same_kind(own, access))
            continue;
        if (own->size >= access->size && is_ordered_enough(target, own, ordering))
            return false;
        is_made = true;
    }
    return is_made;
}

static bool is_only_of_its_kind(const History *history, const LoggedAccess *access) {
    size_t count = 0;
    for (size_t i = 0; i < history->accesses.count; i++)
        count += is_same_kind(&history->accesses.items[i], access);
    return count == 1;
}

/* A load may race if its value does not matter, and may be narrowed to the one piece that does. A piece does
 * not count if the source has a value for only one content of it. An entry of the log that stands for several
 * loads is passed over. */
static bool target_minds_race(const Machine *source, const Machine *target, unsigned row,
                              const LoggedAccess *access) {
    bool is_only_load = is_only_of_its_kind(&source->histories[row], access);
    const History *history = &target->histories[row];
    const LoggedAccess *piece = NULL;
    for (const LoggedAccess *own = history->accesses.items;
         own < history->accesses.items + history->accesses.count; own++) {
        const IrValue *load = own->site.instruction;
        uint64_t start = (uint64_t)access->pointer;
        if (!is_same_kind(own, access) || load->op != OP_LOAD ||
            own->size != ir_store_size(&target->pair->sides[TARGET]->layout, load->type) ||
            !race_changes_run(target, row, own,
                              start > (uint64_t)own->pointer ? start - (uint64_t)own->pointer : 0))
            continue;
        if (!is_ordered_enough(target, own, ordering_of(access)))
            return true;
        if (!race_changes_run(source, row, access,
                              (uint64_t)own->pointer > start ? (uint64_t)own->pointer - start : 0))
            continue;
        if (is_only_load && piece && !logged_accesses_overlap(piece, own))
            return true;
        piece = own;
    }
    return false;
}

/* An update whose old value matters cannot become a load and a store. */
static bool splits_update(const Machine *source, const Machine *target, unsigned row,
                          const LoggedAccess *store) {
    const LoggedAccess *load = store > source->histories[row].accesses.items ? store - 1 : NULL;
    return is_part_of_update(store) && load && load->site.invocation == store->site.invocation &&
           is_weakened(target, row, store, IR_UPDATES) && race_changes_run(source, row, load, 0);
}

static bool is_broken(const Machine *source, const Machine *target, unsigned row,
                      const LoggedAccess *access) {
    if (access->site.writes)
        return is_weakened(target, row, access, ordering_of(access)) ||
               splits_update(source, target, row, access);
    return is_weakened(target, row, access, ordering_of(access)) &&
           race_changes_run(source, row, access, 0) && target_minds_race(source, target, row, access);
}

/* A race gives undef, which is no worse than that. */
static bool stores_no_value(const Machine *source, unsigned row, const LoggedAccess *access) {
    for (uint64_t i = 0; access->site.writes && i < access->size; i++)
        if (machine_read(source, row, pointer_object(access->pointer), (uint64_t)access->pointer + i,
                         SIZE_MAX)
                .state)
            return true;
    return false;
}

const LoggedAccess *atomics_find_weakened(const Machine *source, const Machine *target, unsigned row) {
    const History *history = &source->histories[row];
    for (const LoggedAccess *access = history->accesses.items;
         access < history->accesses.items + history->accesses.count; access++)
        if (ordering_of(access) && is_shared(source, row, access) && must_stay_atomic(history, access) &&
            !stores_no_value(source, row, access) && is_broken(source, target, row, access))
            return access;
    return NULL;
}
