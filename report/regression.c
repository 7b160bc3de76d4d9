/* A bug is back if it shows in a release that is no older than one in which it was seen to be fixed. */
#include "report/regression.h"

#include "base/file.h"
#include "compiler/run/arguments.h"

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

/* A bug's file may come from anyone, so it is not trusted to load a plugin or to name a file. */
static OptConfig harmless(OptConfig config, const Optimizer *optimizer, Arena *arena) {
    OptionCatalog catalog = {.optimizer = optimizer, .arena = arena};
    StringList given = config.arguments;
    config.arguments = (StringList){0};
    for (size_t i = 0; i < given.count; i++)
        if (!argument_objection(&catalog, given.items[i]))
            VEC_PUSH(arena, &config.arguments, given.items[i]);
    return config;
}

static bool read_reproducer(const BugRecord *bug, const char *name, const Optimizer *optimizer,
                            Reproducer *reproducer, Error *error) {
    *reproducer = (Reproducer){.pipeline = bug->pipeline,
                               .config = harmless(bug->config, optimizer, error->arena),
                               .kind = bug->kind,
                               .needs_undef = bug->needs_undef};
    return store_read_file(bug, name, &reproducer->file, error);
}

bool check_tests(BugRecords bugs, const Optimizer *optimizer, bool *failing, Error *error) {
    Arena *arena = error->arena;
    const char *filecheck = optimizer_companion(optimizer, "FileCheck", arena);
    Optimizers installed = filecheck ? (Optimizers){0} : optimizers_installed(arena);
    for (size_t i = installed.count; i-- && !filecheck;)
        filecheck = optimizer_companion(&installed.items[i], "FileCheck", arena);
    if (!filecheck)
        return FAIL(error, "--xfail runs the tests, and there is no FileCheck beside any opt");
    for (size_t i = 0; i < bugs.count; i++) {
        Reproducer test;
        if (!read_reproducer(&bugs.items[i], "test.ll", optimizer, &test, error))
            return false;
        failing[i] = !replay_test_passes(&test, file_join(arena, bugs.items[i].directory, "test.ll"),
                                         optimizer, filecheck, arena);
    }
    return true;
}

static bool check_bug(CheckTable *table, size_t index, Oracle *oracle, bool record, Error *error) {
    const BugRecord *bug = &table->bugs.items[index];
    size_t count = table->optimizers.count;
    Sightings all = {0};
    for (const Optimizer *optimizer = table->optimizers.items; optimizer < table->optimizers.items + count;
         optimizer++) {
        Reproducer reproducer;
        if (!read_reproducer(bug, "reduced.ll", optimizer, &reproducer, error))
            return false;
        VEC_PUSH(error->arena, &all,
                 (Sighting){optimizer->version, replay_bug(&reproducer, optimizer, oracle, error->arena)});
    }
    VEC_PUSH(error->arena, &all, (Sighting){bug->version, PRESENCE_AFFECTED});
    for (size_t i = 0; i < bug->releases.count; i++)
        VEC_PUSH(error->arena, &all, bug->releases.items[i]);
    for (size_t i = 0; i < count; i++) {
        BugState state = state_of(bug, all, all.items[i]);
        table->states[(index * count) + i] = state;
        table->counts[state]++;
        if (record && !store_record_sighting(bug, all.items[i], error))
            return false;
    }
    return true;
}

bool check_table_fill(CheckTable *table, bool record, Error *error) {
    table->states = ARENA_NEW(error->arena, BugState, table->bugs.count * table->optimizers.count);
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
