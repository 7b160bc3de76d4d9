/* The panel is drawn over itself, and new bugs scroll away above it. */
#include "tools/fuzz/screen.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static void add_clearing(Screen *screen, Text *text) {
    if (screen->lines)
        text_printf(text, "\r\033[%uA\033[J", screen->lines);
    screen->lines = 0;
}

void screen_clear(Screen *screen) {
    Arena arena = {0};
    Text text = {.arena = &arena};
    add_clearing(screen, &text);
    fputs(text_string(&text), stderr);
    arena_free(&arena);
}

static const char *status_line(const Campaign *campaign, const CampaignStatus *status, Arena *arena) {
    double seconds = status->recent.seconds;
    const uint64_t *counts = status->all.counts;
    return string_format(
        arena, "%s  %s (%s/s)  %s %s%s  %s  %s%s", string_duration(arena, seconds),
        string_counted(arena, counts[COUNT_FUNCTIONS], "function"),
        string_with_commas(
            arena, seconds > 0 ? (uint64_t)((double)status->recent.counts[COUNT_FUNCTIONS] / seconds) : 0),
        string_with_commas(arena, status->coverage), status->feedback,
        campaign->baseline
            ? string_format(arena, "  %s differ", string_with_commas(arena, counts[COUNT_DIFFERING]))
            : "",
        string_counted(arena, counts[COUNT_FAILURES], "failure"), string_counted(arena, status->bugs, "bug"),
        status->finishing ? "  finishing" : "");
}

/* A line that wrapped would be miscounted, so each is cut; and a low window gets only one. */
static void add_panel(Screen *screen, const CampaignStatus *status, Text *text) {
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    StringList lines = panel_lines(screen->campaign, status, text->arena);
    if (window.ws_row && window.ws_row <= lines.count) {
        lines.count = 1;
        lines.items[0] = status_line(screen->campaign, status, text->arena);
    }
    for (size_t i = 0; i < lines.count; i++)
        text_printf(text, "%s%.*s\033[m\n", lines.items[i][0] == '-' ? "\033[1;36m" : "",
                    window.ws_col > 1 ? window.ws_col - 1 : 79, lines.items[i]);
    screen->lines = (unsigned)lines.count;
}

void screen_report(void *state, const CampaignStatus *status, const BugRecord *bug) {
    Screen *screen = state;
    Arena arena = {0};
    Text news = {.arena = &arena};
    double now = status->recent.seconds;
    if (!screen->introduced && !screen->terminal)
        text_printf(&news, "Fuzzing LLVM %s. Coverage is by %s%s%s.\n", screen->campaign->optimizer->version,
                    status->feedback, status->drawback ? ": " : "", status->drawback ? status->drawback : "");
    screen->introduced = true;
    if (bug)
        text_printf(&news, "%s  new: %s%s\n", string_duration(&arena, now), bug->title,
                    bug->needs_undef == ANSWER_YES ? " (needs undef)" : "");
    const char *warning = screen->warned ? NULL : summary_warning(screen->campaign, status, &arena);
    text_add(&news, warning ? warning : "");
    screen->warned |= warning != NULL;

    double interval = now < 120 ? 10 : 60;
    bool is_due =
        screen->terminal ? news.length || now - screen->shown >= 0.25 : now - screen->shown >= interval;
    Text text = {.arena = &arena};
    if (is_due)
        add_clearing(screen, &text);
    text_add(&text, text_string(&news));
    if (is_due && screen->terminal)
        add_panel(screen, status, &text);
    else if (is_due)
        text_printf(&text, "%s\n", status_line(screen->campaign, status, &arena));
    screen->shown = is_due ? now : screen->shown;
    fputs(text_string(&text), stderr);
    arena_free(&arena);
}
