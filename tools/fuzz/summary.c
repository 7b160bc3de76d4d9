/* What ubfuzz says before and after a campaign. */
#include "base/file.h"
#include "compiler/setup/llc_setups.h"
#include "fuzz/reach.h"
#include "fuzz/store/unconfirmed.h"
#include "tools/bug_list.h"
#include "tools/fuzz/display.h"

#include <inttypes.h>

const char *summary_warning(const Campaign *campaign, const CampaignStatus *status, Arena *arena) {
    enum { TOLERATED_PERCENT = 5, FAIR_SAMPLE = 20000 };
    const uint64_t *counts = status->recent.counts;
    bool is_much = 100 * counts[COUNT_UNSUPPORTED] > TOLERATED_PERCENT * counts[COUNT_FUNCTIONS];
    bool is_early = counts[COUNT_FUNCTIONS] < FAIR_SAMPLE && !status->finishing;
    if (!status->first_unsupported || !counts[COUNT_FUNCTIONS] || !is_much || is_early)
        return NULL;
    return string_format(
        arena, "WARNING: %.0f%% of what LLVM %s gives is unsupported, and goes unchecked (for example: %s)\n",
        100 * (double)counts[COUNT_UNSUPPORTED] / (double)counts[COUNT_FUNCTIONS],
        campaign->optimizer->version, status->first_unsupported);
}

const char *summary_of_seeds(const Seeds *seeds, Arena *arena) {
    enum { CAUSES_SHOWN = 8 };
    size_t refused = 0;
    for (size_t i = 0; i < seeds->refusals.count; i++)
        refused += seeds->refusals.items[i].count;
    Text text = {.arena = arena};
    text_printf(&text, "Seeds: %s imported",
                string_counted(arena, seeds->items.count - seeds->sketches, "function"));
    if (refused)
        text_printf(&text, "; %zu not, of which %zu serve as sketches:", refused, seeds->sketches);
    text_add(&text, refused ? "\n" : ".\n");
    for (size_t i = 0; i < seeds->refusals.count && i < CAUSES_SHOWN; i++)
        text_printf(&text, "%6zu  %s\n", seeds->refusals.items[i].count, seeds->refusals.items[i].cause);
    if (seeds->refusals.count > CAUSES_SHOWN)
        text_printf(&text, "        and %s, in stats.json\n",
                    string_counted(arena, seeds->refusals.count - CAUSES_SHOWN, "other cause"));
    for (size_t i = 0; i < seeds->bad_files.count && i < CAUSES_SHOWN; i++)
        text_printf(&text, "Skipped: %s\n", seeds->bad_files.items[i]);
    return text_string(&text);
}

static void add_comparison(Text *text, const Campaign *campaign, const uint64_t *counts) {
    bool is_compared = !campaign->optimizer->config.llc; /* compiled code is not */
    if (is_compared && !counts[COUNT_DIFFERING]) {
        text_printf(
            text,
            "It NEVER differed from the baseline, LLVM %s, so this says nothing about a change. "
            "Either the two are the same compiler, or no function reached the change: give --seeds that do.\n",
            campaign->baseline->version);
        return;
    }
    if (is_compared)
        text_printf(text, "It differs from the baseline, LLVM %s, on %s of them. ",
                    campaign->baseline->version, string_with_commas(text->arena, counts[COUNT_DIFFERING]));
    text_printf(text, "Left out, since the baseline is wrong too: %s.\n",
                string_counted(text->arena, counts[COUNT_BASELINE_FAILURES], "failure"));
}

static void add_not_kept(Text *text, const uint64_t *counts) {
    if (counts[COUNT_DROPPED])
        text_printf(
            text,
            "Dropped, since too many were waiting in the queue: %s. It keeps those that seem most likely to be new.\n",
            string_counted(text->arena, counts[COUNT_DROPPED], "failure"));
    if (counts[COUNT_SLOW])
        text_printf(text, "Not kept, since they ended when they were given more time: %s.\n",
                    string_counted(text->arena, counts[COUNT_SLOW], "timeout"));
    if (counts[COUNT_DISCARDED] > counts[COUNT_DROPPED])
        text_printf(text,
                    "Dropped, since they came faster than they could be told apart: %s like known bugs.\n",
                    string_counted(text->arena, counts[COUNT_DISCARDED] - counts[COUNT_DROPPED], "failure"));
}

static void add_unconfirmed(Text *text, const char *directory) {
    enum { MOST_NAMED = 10 };
    UnconfirmedList list = unconfirmed_list(directory, text->arena);
    if (list.count)
        text_printf(text, "\nNot confirmed, and kept in %s: %s.\n",
                    file_join(text->arena, directory, "unconfirmed"),
                    string_counted(text->arena, list.count, "failure"));
    for (size_t i = 0; i < list.count && i < MOST_NAMED; i++)
        text_printf(text, "  %s  %s\n", file_base_name(list.items[i].path), list.items[i].why);
    if (list.count > MOST_NAMED)
        text_printf(text, "  and %zu more\n", list.count - MOST_NAMED);
}

static const char *what_is_tested(const Optimizer *optimizer, Arena *arena) {
    return optimizer->config.llc ? string_format(arena, "LLVM %s's back end for %s", optimizer->version,
                                                 llc_configured(&optimizer->config, arena).triple)
                                 : string_format(arena, "LLVM %s", optimizer->version);
}

/* Earlier runs may have tested another LLVM, so the one that is tested is named only for this run. */
static void add_totals(Text *text, const Campaign *campaign, const CampaignResult *result) {
    Arena *arena = text->arena;
    const CampaignStatus *status = &result->status;
    bool is_resumed = status->all.seconds > status->recent.seconds;
    const char *against = string_format(arena, " against %s", what_is_tested(campaign->optimizer, arena));
    const char *warning = summary_warning(campaign, status, arena);
    text_printf(text, "Checked %s%s in %.0f CPU seconds (seed %" PRIu64 "): %s.\n%s",
                string_counted(arena, status->all.counts[COUNT_FUNCTIONS], "function"),
                is_resumed ? "" : against, status->all.cpu_seconds, campaign->seed,
                string_counted(arena, status->bugs, "bug"), warning ? warning : "");
    if (is_resumed)
        text_printf(text, "That counts earlier runs. This one checked %s%s, and hit %s.\n",
                    string_counted(arena, status->recent.counts[COUNT_FUNCTIONS], "function"), against,
                    result->hits
                        ? string_format(arena, "those bugs %s", string_counted(arena, result->hits, "time"))
                        : "no bug");
}

static void add_queue(Text *text, const CampaignResult *result) {
    if (!result->status.queued)
        return;
    text_printf(text, "\nStill in the queue, for the next run on this directory: %s",
                string_counted(text->arena, result->status.queued, "failure"));
    if (result->unlike_any)
        text_printf(text, ", %zu of them like no known bug", result->unlike_any);
    if (result->unexplained > result->unlike_any)
        text_printf(text, ", %zu of them like known bugs but not shown to be those",
                    result->unexplained - result->unlike_any);
    text_add(text, result->unexplained ? ".\n" : ", most likely of the same bugs.\n");
}

const char *summary_of_campaign(const Campaign *campaign, const CampaignResult *result, Arena *arena) {
    const CampaignStatus *status = &result->status;
    const uint64_t *counts = status->recent.counts;
    Text text = {.arena = arena};
    add_totals(&text, campaign, result);
    if (campaign->baseline)
        add_comparison(&text, campaign, counts);
    if (campaign_is_focused(campaign))
        text_printf(&text, "It reached %" PRIu64 " of the %zu blocks of %s (%.0f%%).\n", status->coverage,
                    campaign->focus->block_count, campaign->focus->description,
                    100 * (double)status->coverage / (double)campaign->focus->block_count);
    if (counts[COUNT_SKIPPED])
        text_printf(&text, "Skipped, since the compiler failed on several others of their batch: %s.\n",
                    string_counted(arena, counts[COUNT_SKIPPED], "function"));
    if (counts[COUNT_UNJUDGED])
        text_printf(
            &text,
            "Checked only for crashes, hangs and invalid output, since they are large or the oracle does not model them: %s.\n",
            string_counted(arena, counts[COUNT_UNJUDGED], "function"));
    if (counts[COUNT_SILENCED])
        text_printf(&text, "Left out, as known bugs: %s.\n",
                    string_counted(arena, counts[COUNT_SILENCED], "failure"));
    add_not_kept(&text, counts);
    if (counts[COUNT_INCIDENTS])
        text_printf(&text, "ubhunt or Z3 crashed or hung on what is in %s.\n",
                    file_join(arena, campaign->directory, "incidents"));
    if (result->fixed.count)
        text_printf(&text, "Fixed since the last run: %s.\n", string_listed(arena, result->fixed));
    if (result->back.count)
        text_printf(&text, "Back, after having been fixed: %s.\n", string_listed(arena, result->back));
    bug_list_print(result->bugs, result->added.count < result->bugs.count ? result->added : (StringList){0},
                   &text);
    add_unconfirmed(&text, campaign->directory);
    add_queue(&text, result);
    if (result->bugs.count)
        text_printf(&text, "\nOpen next: %s/report.md, or %s for them all\n", result->bugs.items[0].directory,
                    file_join(arena, campaign->directory, "index.html"));
    else
        text_printf(&text, "Run the same command to go on from here, or try %s and --profile.\n",
                    campaign->optimizer->config.llc ? "another --triple" : "other --passes");
    return text_string(&text);
}

const char *summary_of_plugin(const Campaign *campaign, Arena *arena) {
    const char *directories[] = {campaign->directory, file_join(arena, campaign->directory, "bugs")};
    Reach reach;
    if (!campaign_is_focused(campaign) ||
        !reach_measure(campaign->optimizer, (StringList){directories, COUNT_OF(directories), 0}, &reach,
                       &(Error){.arena = arena}))
        return "";
    StringList idle = {0};
    size_t count = 0;
    for (ReachRow *const *plugin = reach.passes.items; plugin < reach.passes.items + reach.passes.count;
         plugin++)
        for (size_t i = 0; i < (*plugin)->functions.count; i++) {
            const ReachRow *function = (*plugin)->functions.items[i];
            if ((*plugin)->functions.count > 1 &&
                string_ends_with(function->name, "::run")) /* it only calls the folds */
                continue;
            count++;
            if (!function->reached)
                VEC_PUSH(arena, &idle, function->name);
        }
    if (!idle.count)
        return string_format(
            arena, "\nEach function of the plugin that rewrites code has fired (%zu in all).\n", count);
    return string_format(arena, "\nThese folds of the plugin were never seen to fire, so %s: %s.\n",
                         idle.count == count
                             ? "name its pass with --passes, and give --seeds that set them off"
                             : "give --seeds that set them off",
                         string_listed(arena, idle));
}
