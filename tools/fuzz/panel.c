/* The status panel, as lines of text in two columns. */
#include "tools/fuzz/display.h"

enum { COLUMN_WIDTH = 38 };

typedef struct {
    Arena *arena;
    StringList cells;
} Column;

static void add_heading(Column *column, const char *title) {
    static const char rule[] = "----------------------------------------";
    VEC_PUSH(
        column->arena, &column->cells,
        string_format(column->arena, "-- %s %.*s", title, (int)(COLUMN_WIDTH - 4 - strlen(title)), rule));
}

static void add_row(Column *column, const char *name, const char *value) {
    VEC_PUSH(column->arena, &column->cells, string_format(column->arena, "%19s  %s", name, value));
}

static void add_number(Column *column, const char *name, uint64_t number) {
    add_row(column, name, string_with_commas(column->arena, number));
}

static void add_share(Column *column, const char *name, uint64_t part, uint64_t whole) {
    add_row(column, name,
            string_format(column->arena, "%s (%.1f%%)", string_with_commas(column->arena, part),
                          whole ? 100 * (double)part / (double)whole : 0));
}

static void add_age(Column *column, const char *name, double then, double now) {
    add_row(column, name,
            then < 0 ? "none in this run"
                     : string_format(column->arena, "%s ago", string_duration(column->arena, now - then)));
}

uint64_t panel_functions_a_second(const CampaignStatus *status) {
    const Totals *recent = &status->recent;
    return recent->seconds > 0 ? (uint64_t)((double)recent->counts[COUNT_FUNCTIONS] / recent->seconds) : 0;
}

static void fill_left(Column *column, const CampaignStatus *status) {
    const Totals *recent = &status->recent;
    add_heading(column, "progress");
    add_row(column, "run time",
            string_format(column->arena, "%s%s", string_duration(column->arena, recent->seconds),
                          status->finishing ? ", finishing" : ""));
    add_number(column, "functions", status->all.counts[COUNT_FUNCTIONS]);
    add_number(column, "a second", panel_functions_a_second(status));
    add_row(column, "memory, restarts",
            string_format(column->arena, "%s MB, %s", string_with_commas(column->arena, status->megabytes),
                          string_with_commas(column->arena, recent->counts[COUNT_RESTARTS])));
    add_heading(column, "coverage");
    add_number(column, status->feedback, status->coverage);
    add_number(column, "corpus", status->corpus);
    add_age(column, "last new entry", status->last_discovery, recent->seconds);
    add_share(column, "mutants", status->all.counts[COUNT_MUTANTS], status->all.counts[COUNT_FUNCTIONS]);
    add_heading(column, "where the time goes");
    static const char *const names[PHASES] = {
        "generating",         "LLVM",        "checking",  "solving",
        "coverage",           "recognising", "screening", "reducing new bugs",
        "reducing duplicates"};
    double total = 1e-9;
    for (Phase phase = 0; phase < PHASES; phase++)
        total += recent->phases[phase];
    for (Phase phase = 0; phase < PHASES; phase++)
        add_row(column, names[phase],
                string_format(column->arena, "%3.0f%% %.*s", 100 * recent->phases[phase] / total,
                              (int)(12 * recent->phases[phase] / total), "############"));
}

static void fill_right(Column *column, const Campaign *campaign, const CampaignStatus *status) {
    const uint64_t *counts = status->all.counts;
    uint64_t functions = counts[COUNT_FUNCTIONS];
    add_heading(column, "bugs");
    add_number(column, "bugs", status->bugs);
    add_age(column, "last new bug", status->last_bug, status->recent.seconds);
    add_number(column, "queued", status->queued);
    add_number(column, "known duplicates", counts[COUNT_RECOGNISED] + counts[COUNT_SILENCED]);
    add_heading(column, "verdicts");
    add_share(column, campaign->baseline ? "as the baseline" : "unchanged", counts[COUNT_UNCHANGED],
              functions);
    add_share(column, "tested", counts[COUNT_TESTED], functions);
    add_number(column, "proved", counts[COUNT_PROVED]);
    add_share(column, "unsupported", counts[COUNT_UNSUPPORTED], functions);
    add_heading(column, "failures");
    add_number(column, "by the evaluator",
               counts[COUNT_FAILURES] > counts[COUNT_SOLVER_FAILURES]
                   ? counts[COUNT_FAILURES] - counts[COUNT_SOLVER_FAILURES]
                   : 0);
    add_number(column, "by the solver", counts[COUNT_SOLVER_FAILURES]);
    add_number(column, "reduced", counts[COUNT_REDUCED]);
    add_number(column, "discarded", counts[COUNT_DISCARDED]);
    add_number(column, "unconfirmed", counts[COUNT_UNCONFIRMED]);
    if (!campaign->baseline)
        return;
    add_share(column, "unlike the baseline", counts[COUNT_DIFFERING], functions);
    add_number(column, "wrong there too", counts[COUNT_BASELINE_FAILURES]);
}

StringList panel_lines(const Campaign *campaign, const CampaignStatus *status, Arena *arena) {
    Column left = {.arena = arena};
    Column right = {.arena = arena};
    fill_left(&left, status);
    fill_right(&right, campaign, status);
    StringList lines = {0};
    VEC_PUSH(arena, &lines,
             string_format(arena, "ubfuzz against LLVM %s%s%s, with %s%s", campaign->optimizer->version,
                           campaign->baseline ? " and the baseline " : "",
                           campaign->baseline ? campaign->baseline->version : "",
                           string_counted(arena, campaign->jobs, "worker"),
                           campaign->blind ? ", blind" : ""));
    for (size_t i = 0; i < left.cells.count; i++)
        VEC_PUSH(arena, &lines,
                 string_format(arena, "%-*s  %s", COLUMN_WIDTH, left.cells.items[i],
                               i < right.cells.count ? right.cells.items[i] : ""));
    if (status->limitation)
        VEC_PUSH(arena, &lines,
                 string_format(arena, "Coverage is by %s: %s.", status->feedback, status->limitation));
    return lines;
}
