/* One page, with nothing to fetch: the figures, plots of the history, and the table of bugs. */
#include "base/file.h"
#include "base/json.h"
#include "fuzz/store/directory.h"

#include <math.h>

enum { PLOT_WIDTH = 300, PLOT_HEIGHT = 110 };

extern const char page_style[], page_script[]; /* page.css and page.js */

static const char head[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=format content=1>\n"
    "<meta name=viewport content='width=device-width'>\n<title>ubhunt</title>\n";

static const char with_reach[] =
    "<p><a href=reach.html>Which of LLVM's rewrites have run, and which never have</a></p>\n";
static const char without_reach[] =
    "<p><code>ubcorpus reach</code> on this directory adds a list of LLVM's rewrites that have never run.</p>\n";

void page_add_element(Text *text, const char *tag, const char *words) {
    text_printf(text, "<%s>", tag);
    text_add_markup(text, words);
    text_printf(text, "</%s>", tag);
}

static void add_figure(Text *text, const char *name, const char *value) {
    text_add(text, "<div>");
    page_add_element(text, "dt", name);
    page_add_element(text, "dd", value);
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

bool page_is_ours(const char *directory, Arena *arena) {
    Text page = {.arena = arena};
    return file_read(file_join(arena, directory, "index.html"), &page, &(Error){.arena = arena}) &&
           string_starts_with(text_string(&page), head);
}

Text page_begin(const char *heading, Arena *arena) {
    Text text = text_of(arena, head);
    text_printf(&text, "<style>\n%s</style>\n", page_style);
    page_add_element(&text, "h1", heading);
    return text;
}

bool page_link_reach(const char *directory, Error *error) {
    const char *path = file_join(error->arena, directory, "index.html");
    Text page = {.arena = error->arena};
    const char *hint = file_read(path, &page, error) ? strstr(text_string(&page), without_reach) : NULL;
    return !hint || file_write(path,
                               string_format(error->arena, "%.*s%s%s", (int)(hint - page.bytes), page.bytes,
                                             with_reach, hint + strlen(without_reach)),
                               error);
}

bool page_write(const char *directory, const char *version, const CampaignStatus *status,
                const History *history, BugRecords bugs, Error *error) {
    Arena *arena = error->arena;
    Text text =
        page_begin(version ? string_format(arena, "ubhunt against LLVM %s", version) : "ubhunt", arena);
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
    text_add(&text, file_exists(file_join(arena, directory, "reach.html")) ? with_reach : without_reach);
    page_add_table(&text, bugs);
    text_printf(&text, "<script>\n%s</script>\n", page_script);
    return file_write(file_join(arena, directory, "index.html"), string_to_utf8(arena, text_string(&text)),
                      error);
}
