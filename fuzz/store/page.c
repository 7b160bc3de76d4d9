/* One page, with no script and nothing to fetch: the figures, plots of the history, and each bug. */
#include "base/file.h"
#include "base/json.h"
#include "fuzz/store/directory.h"

#include <math.h>

enum { PLOT_WIDTH = 300, PLOT_HEIGHT = 110 };

extern const char page_style[]; /* page.css */

static const char head[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=format content=1>\n"
    "<meta name=viewport content='width=device-width'>\n<title>ubhunt</title>\n";

static void add_element(Text *text, const char *tag, const char *words) {
    text_printf(text, "<%s>", tag);
    text_add_markup(text, words);
    text_printf(text, "</%s>", tag);
}

static void add_figure(Text *text, const char *name, const char *value) {
    text_add(text, "<div>");
    add_element(text, "dt", name);
    add_element(text, "dd", value);
    text_add(text, "</div>\n");
}

/* Of the functions it is the rate that is plotted, over a few rows. */
static double plotted(const History *history, size_t row, HistoryColumn column) {
    const uint64_t *now = history->rows[row];
    if (column != COLUMN_FUNCTIONS)
        return (double)now[column];
    size_t window = 2 + (history->count / 50);
    const uint64_t *before = history->rows[row < window ? 0 : row - window];
    if (now[COLUMN_SECONDS] <= before[COLUMN_SECONDS])
        return 0;
    return ((double)now[column] - (double)before[column]) /
           (double)(now[COLUMN_SECONDS] - before[COLUMN_SECONDS]);
}

static void add_plot(Text *text, const History *history, HistoryColumn column, const char *title) {
    double highest = 1;
    double end = fmax((double)history->rows[history->count - 1][COLUMN_SECONDS], 1);
    for (size_t row = 0; row < history->count; row++)
        highest = fmax(highest, plotted(history, row, column));
    text_printf(text, "<figure><figcaption>%s <span>0 to %s</span></figcaption>", title,
                string_with_commas(text->arena, (uint64_t)highest));
    text_printf(
        text,
        "<svg viewBox='0 -2 %d %d' preserveAspectRatio=none role=img aria-label='%s'><polyline points='",
        PLOT_WIDTH, PLOT_HEIGHT + 4, title);
    for (size_t row = 0; row < history->count; row++)
        text_printf(text, "%.1f,%.1f ", (double)PLOT_WIDTH * (double)history->rows[row][COLUMN_SECONDS] / end,
                    (double)PLOT_HEIGHT * (1 - (plotted(history, row, column) / highest)));
    text_printf(text, "'/></svg><small class=axis><span>0:00:00</span><span>%s</span></small></figure>\n",
                string_duration(text->arena, end));
}

/* The source beside the target; or for a crash, the file beside what was said. */
static void add_sides(Text *text, const BugRecord *bug, const char *reason) {
    Text file;
    store_read_file(bug, bug->kind == FAILURE_MISCOMPILE ? "pair.ll" : "reduced.ll", &file,
                    &(Error){.arena = text->arena});
    const char *start = text_string(&file) + strcspn(text_string(&file), "\n");
    const char *target = bug->kind == FAILURE_MISCOMPILE ? strstr(start, " @tgt(") : NULL;
    while (target && target > start && target[-1] != '\n')
        target--;
    const char *declarations = target ? strstr(target, "\n\ndeclare ") : NULL;
    start += strspn(start, "\n");
    text_add(text, "<div class=sides>");
    add_element(text, "pre",
                target && target >= start ? arena_substring(text->arena, start, (size_t)(target - start))
                                          : start);
    const char *other =
        declarations ? arena_substring(text->arena, target, (size_t)(declarations - target)) : target;
    add_element(text, "pre", other ? other : reason);
    text_add(text, "</div>");
}

/* An ID needs no escaping. */
static void add_bug(Text *text, const BugRecord *bug) {
    Arena *arena = text->arena;
    json_t *record =
        json_read_file(file_join(arena, bug->directory, "bug.json"), BUG_FORMAT, &(Error){.arena = arena});
    const char *summary = json_get_string(json_object_get(record, "counterexample"), "summary", arena);
    const char *reason = json_get_string(record, "reason", arena);
    json_decref(record);
    Text facts = {.arena = arena};
    text_printf(&facts, " · %s · -passes=%s · in", string_counted(arena, bug->hits, "hit"), bug->pipeline);
    for (size_t i = 0; i < bug->releases.count; i++)
        if (bug->releases.items[i].presence == PRESENCE_AFFECTED)
            text_printf(&facts, " %s", bug->releases.items[i].version);
    text_printf(text, "<article id=%s>", bug->id);
    add_element(text, "h3", bug->title);
    text_printf(text, "<p><a href=bugs/%s/report.md>%s</a>", bug->id, bug->id);
    add_element(text, "small", text_string(&facts));
    add_element(text, "p", summary ? summary : "");
    add_sides(text, bug, reason ? reason : "");
    text_add(text, "</article>\n");
}

static void add_bugs(Text *text, BugRecords bugs, bool needs_undef) {
    size_t count = 0;
    for (size_t i = 0; i < bugs.count; i++)
        count += (bugs.items[i].needs_undef == ANSWER_YES) == needs_undef;
    if (count || !needs_undef)
        text_printf(text, "<h2>%s (%zu)</h2>\n", needs_undef ? "Bugs that need undef" : "Bugs", count);
    for (size_t i = 0; i < bugs.count; i++)
        if ((bugs.items[i].needs_undef == ANSWER_YES) == needs_undef)
            add_bug(text, &bugs.items[i]);
}

bool page_is_ours(const char *directory, Arena *arena) {
    Text page = {.arena = arena};
    return file_read(file_join(arena, directory, "index.html"), &page, &(Error){.arena = arena}) &&
           string_starts_with(text_string(&page), head);
}

bool page_write(const char *directory, const char *version, const CampaignStatus *status,
                const History *history, BugRecords bugs, Error *error) {
    Arena *arena = error->arena;
    Text text = text_of(arena, head);
    text_printf(&text, "<style>\n%s</style>\n", page_style);
    add_element(&text, "h1", version ? string_format(arena, "ubhunt against LLVM %s", version) : "ubhunt");
    text_add(&text, "\n<dl>\n");
    add_figure(&text, "bugs", string_with_commas(arena, bugs.count));
    add_figure(&text, "functions", string_with_commas(arena, status->all.counts[COUNT_FUNCTIONS]));
    add_figure(&text, "failures", string_with_commas(arena, status->all.counts[COUNT_FAILURES]));
    add_figure(&text, "CPU time", string_duration(arena, status->all.cpu_seconds));
    add_figure(&text, "cases in the corpus", string_with_commas(arena, status->corpus));
    if (status->feedback)
        add_figure(&text, status->feedback, string_with_commas(arena, status->coverage));
    text_add(&text, "</dl>\n<div class=plots>\n");
    if (history->count > 1) {
        add_plot(&text, history, COLUMN_BUGS, "Bugs");
        add_plot(&text, history, COLUMN_COVERAGE, "Coverage");
        add_plot(&text, history, COLUMN_FUNCTIONS, "Functions a second");
        add_plot(&text, history, COLUMN_MEGABYTES, "Memory, in MB");
    }
    text_add(&text, "</div>\n");
    add_bugs(&text, bugs, false);
    add_bugs(&text, bugs, true);
    return file_write(file_join(arena, directory, "index.html"), string_to_utf8(arena, text_string(&text)),
                      error);
}
