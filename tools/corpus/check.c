/* A bug is back if it shows in a release that is no older than one in which it was seen to be fixed. */
#include "tools/corpus/check.h"

#include "base/file.h"
#include "compiler/run/run_line.h"
#include "report/json.h"
#include "tools/bug_list.h"

enum { TABLE_FORMAT = 1 };

static const char *const state_words[STATES] = {"fixed", "not yet", "still there",
                                                "back",  "unknown", "unsupported"};
static const char *const state_keys[STATES] = {"fixed", "not-yet", "still-there",
                                               "back",  "unknown", "unsupported"};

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
static OptConfig harmless(OptConfig config, Arena *arena) {
    StringList given = config.arguments;
    config.arguments = (StringList){0};
    for (size_t i = 0; i < given.count; i++)
        if (run_line_only_tunes(given.items[i], arena))
            VEC_PUSH(arena, &config.arguments, given.items[i]);
    return config;
}

static bool read_reproducer(const BugRecord *bug, const char *name, Reproducer *reproducer, Error *error) {
    *reproducer = (Reproducer){.pipeline = bug->pipeline,
                               .config = harmless(bug->config, error->arena),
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
        if (!read_reproducer(&bugs.items[i], "test.ll", &test, error))
            return false;
        failing[i] = !replay_test_passes(&test, file_join(arena, bugs.items[i].directory, "test.ll"),
                                         optimizer, filecheck, arena);
    }
    return true;
}

static bool check_bug(CheckTable *table, size_t index, Oracle *oracle, bool record, Error *error) {
    const BugRecord *bug = &table->bugs.items[index];
    size_t count = table->optimizers.count;
    Reproducer reproducer;
    if (!read_reproducer(bug, "reduced.ll", &reproducer, error))
        return false;
    Sightings all = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(error->arena, &all,
                 (Sighting){table->optimizers.items[i].version,
                            replay_bug(&reproducer, &table->optimizers.items[i], oracle, error->arena)});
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

void check_table_print(const CheckTable *table, Text *text) {
    int width = bug_list_id_width(table->bugs);
    size_t count = table->optimizers.count;
    text_printf(text, "%-*s", width, "bug");
    for (size_t k = 0; k < count; k++)
        text_printf(text, "  %-11s", table->optimizers.items[k].version);
    text_add(text, "  title\n");
    for (size_t i = 0; i < table->bugs.count; i++) {
        const BugRecord *bug = &table->bugs.items[i];
        text_printf(text, "%-*s", width, bug->id);
        for (size_t k = 0; k < count; k++)
            text_printf(text, "  %-11s", state_words[table->states[(i * count) + k]]);
        text_printf(text, "  %s%s\n", bug->title, bug->needs_undef == ANSWER_YES ? " (needs undef)" : "");
    }
    for (size_t k = 0; k < count; k++) {
        size_t counts[STATES] = {0};
        for (size_t i = 0; i < table->bugs.count; i++)
            counts[table->states[(i * count) + k]]++;
        text_printf(text, "%sLLVM %s: %s", k ? "" : "\n", table->optimizers.items[k].version,
                    string_counted(text->arena, table->bugs.count, "bug"));
        for (BugState state = 0; state < STATES; state++)
            if (counts[state])
                text_printf(text, ", %zu %s", counts[state], state_words[state]);
        text_add_char(text, '\n');
    }
}

void check_table_print_json(const CheckTable *table, Text *text) {
    size_t count = table->optimizers.count;
    for (size_t cell = 0; cell < table->bugs.count * count; cell++) {
        json_t *object = json_pack("{s:i}", "format", TABLE_FORMAT);
        json_put_string(object, "id", table->bugs.items[cell / count].id, text->arena);
        json_put_string(object, "opt", table->optimizers.items[cell % count].program, text->arena);
        json_put_string(object, "llvm", table->optimizers.items[cell % count].version, text->arena);
        json_put_string(object, "state", state_keys[table->states[cell]], text->arena);
        text_add(text, json_take_text(object, JSON_COMPACT, text->arena));
    }
}
