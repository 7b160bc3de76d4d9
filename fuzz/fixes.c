/* A campaign that goes on with another build of LLVM finds out which of its bugs that build has fixed. */
#include "fuzz/campaign.h"
#include "fuzz/store/page/page.h"
#include "report/check_table.h"

static bool is_worth_replaying(const Campaign *campaign, const BugRecord *bug, bool replays_all,
                               Arena *arena) {
    const Optimizer *optimizer = campaign->optimizer;
    const Sighting *seen = store_sighting(bug, optimizer->version);
    return pipeline_parse(bug->pipeline, arena)->tool == campaign->workloads.items[0].pipeline->tool &&
           strverscmp(optimizer->version, bug->version) >= 0 && (!seen || replays_all);
}

/* As far as its record knows, with the newest release up to that one. */
static bool was_open(const BugRecord *bug, const char *version) {
    bool is_open = false;
    for (size_t i = 0; i <= bug->variants.count; i++) {
        const BugRecord *shape = store_shape(bug, i);
        Presence last = PRESENCE_AFFECTED;
        for (const Sighting *seen = shape->releases.items;
             seen < shape->releases.items + shape->releases.count; seen++)
            if (seen->presence <= PRESENCE_UNAFFECTED && strverscmp(seen->version, shape->version) >= 0 &&
                (strcmp(seen->version, version) == 0 ||
                 (shape->fixed_in && strverscmp(seen->version, version) < 0)))
                last = seen->presence;
        is_open |= last == PRESENCE_AFFECTED;
    }
    return is_open;
}

bool campaign_note_fixes(const Campaign *campaign, bool replays_all, CampaignResult *result, Error *error) {
    Arena *arena = error->arena;
    Optimizer program = optimizer_as_program(campaign->optimizer);
    CheckTable table = {.optimizers = {&program, 1, 1}};
    for (const BugRecord *bug = result->bugs.items; bug < result->bugs.items + result->bugs.count; bug++)
        if (!strings_contain(result->added, bug->id) && is_worth_replaying(campaign, bug, replays_all, arena))
            VEC_PUSH(arena, &table.bugs, *bug);
    if (!table.bugs.count)
        return true;
    if (!check_table_fill(&table, true, error))
        return false;
    for (size_t i = 0; i < table.bugs.count; i++) {
        BugState state = table.cells[i].state;
        if (was_open(&table.bugs.items[i], program.version) ? state == STATE_FIXED
                                                            : state == STATE_OPEN || state == STATE_BACK)
            VEC_PUSH(arena, state == STATE_FIXED ? &result->fixed : &result->back, table.bugs.items[i].id);
    }
    result->bugs = (BugRecords){0};
    return store_read(campaign->directory, &result->bugs, error) && page_write(campaign->directory, error);
}
