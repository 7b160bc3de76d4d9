/* A bug is back if it shows in a release that is no older than one in which it was seen to be fixed. */
#include "report/check_table.h"

#include "base/file.h"

/* Both versions count. `from` may be NULL. */
static bool any_between(Sightings sightings, Presence presence, const char *from, const char *to) {
    for (const Sighting *seen = sightings.items; seen < sightings.items + sightings.count; seen++)
        if (seen->presence == presence && (!from || strverscmp(seen->version, from) >= 0) &&
            strverscmp(seen->version, to) <= 0)
            return true;
    return false;
}

static BugState state_of(const BugRecord *bug, Sightings all, Sighting sighting) {
    if (sighting.presence == PRESENCE_UNAFFECTED)
        return any_between(all, PRESENCE_AFFECTED, NULL, sighting.version) ? STATE_FIXED : STATE_NOT_YET;
    if (sighting.presence != PRESENCE_AFFECTED)
        return sighting.presence == PRESENCE_UNKNOWN ? STATE_UNKNOWN : STATE_UNSUPPORTED;
    bool was_fixed = bug->fixed_in && strverscmp(bug->fixed_in, sighting.version) <= 0;
    for (const Sighting *seen = all.items; seen < all.items + all.count; seen++)
        was_fixed |= seen->presence == PRESENCE_AFFECTED && strverscmp(seen->version, sighting.version) < 0 &&
                     any_between(all, PRESENCE_UNAFFECTED, seen->version, sighting.version);
    return was_fixed ? STATE_BACK : STATE_OPEN;
}

bool check_tests(BugRecords bugs, const Optimizer *optimizer, TestOutcome *outcomes, Error *error) {
    Arena *arena = error->arena;
    const char *filecheck = optimizer_companion(optimizer, "FileCheck", arena);
    Optimizers installed = filecheck ? (Optimizers){0} : optimizers_installed(arena);
    for (size_t i = installed.count; i-- && !filecheck;)
        filecheck = optimizer_companion(&installed.items[i], "FileCheck", arena);
    if (!filecheck)
        return FAIL(error, "--xfail runs the tests, and there is no FileCheck beside any opt");
    for (size_t i = 0; i < bugs.count; i++) {
        Reproducer test;
        if (!store_read_reproducer(&bugs.items[i], "test.ll", optimizer, &test, error))
            return false;
        Oracle oracle = {0};
        if (!replay_test_passes(&test, file_join(arena, bugs.items[i].directory, "test.ll"), optimizer,
                                filecheck, arena))
            outcomes[i] = TEST_FAILS;
        else if (test.kind == FAILURE_MISCOMPILE &&
                 replay_bug(&test, optimizer, &oracle, arena).presence == PRESENCE_AFFECTED)
            outcomes[i] = TEST_FAILS_WITH_UBCHECK;
        oracle_free(&oracle);
    }
    return true;
}

/* Gives the state of one shape in each optimizer. */
static bool check_shape(const BugRecord *shape, Optimizers optimizers, Oracle *oracle, bool record,
                        BugState *states, Error *error) {
    Sightings all = {0};
    for (const Optimizer *optimizer = optimizers.items; optimizer < optimizers.items + optimizers.count;
         optimizer++) {
        Reproducer reproducer;
        if (!store_read_reproducer(shape, "reduced.ll", optimizer, &reproducer, error))
            return false;
        VEC_PUSH(error->arena, &all, replay_bug(&reproducer, optimizer, oracle, error->arena));
    }
    VEC_PUSH(error->arena, &all, (Sighting){shape->version, .presence = PRESENCE_AFFECTED});
    for (size_t i = 0; i < shape->releases.count; i++)
        VEC_PUSH(error->arena, &all, shape->releases.items[i]);
    for (size_t i = 0; i < optimizers.count; i++) {
        states[i] = state_of(shape, all, all.items[i]);
        if (record && !store_record_sighting(shape, all.items[i], error))
            return false;
    }
    return true;
}

/* A bug has the worst state of its shapes. A shape that a release cannot read says the least. */
static BugState worse_state(BugState one, BugState other) {
    static const unsigned ranks[STATES] = {[STATE_UNSUPPORTED] = 0, [STATE_NOT_YET] = 1, [STATE_FIXED] = 2,
                                           [STATE_UNKNOWN] = 3,     [STATE_OPEN] = 4,    [STATE_BACK] = 5};
    return ranks[other] > ranks[one] ? other : one;
}

static bool check_bug(CheckTable *table, size_t index, Oracle *oracle, bool record, Error *error) {
    const BugRecord *bug = &table->bugs.items[index];
    size_t count = table->optimizers.count;
    CheckCell *row = &table->cells[index * count];
    BugState *states = ARENA_NEW(error->arena, BugState, count);
    for (size_t shape = 0; shape <= bug->variants.count; shape++) {
        if (!check_shape(store_shape(bug, shape), table->optimizers, oracle, record, states, error))
            return false;
        for (size_t i = 0; i < count; i++) {
            row[i].state = shape ? worse_state(row[i].state, states[i]) : states[i];
            row[i].failing_shapes += states[i] == STATE_OPEN || states[i] == STATE_BACK;
        }
    }
    for (size_t i = 0; i < count; i++)
        table->counts[row[i].state]++;
    return true;
}

bool check_table_fill(CheckTable *table, bool record, Error *error) {
    table->cells = ARENA_NEW(error->arena, CheckCell, table->bugs.count * table->optimizers.count);
    Oracle oracle = {0};
    Arena scratch = {0};
    Error in_scratch = {.arena = &scratch};
    bool fine = true;
    for (size_t i = 0; fine && i < table->bugs.count; i++, arena_reset(&scratch))
        fine = check_bug(table, i, &oracle, record, &in_scratch) || FAIL(error, "%s", in_scratch.message);
    arena_free(&scratch);
    oracle_free(&oracle);
    return fine;
}
