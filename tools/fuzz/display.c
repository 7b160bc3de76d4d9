/* The panel is drawn over itself, and new bugs scroll away above it. */
#include "tools/fuzz/display.h"
#include "compiler/run/targets.h"
#include "compiler/setup/llc_setups.h"
#include "report/filing_state.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_COLUMNS = 80 };

static const char erase_line[] = "\033[K", erase_below[] = "\033[J", up[] = "\033[A", down[] = "\033[B";
static const char highlight[] = "\033[1;36m", plain[] = "\033[m";

/* Leaves the cursor where the panel began. tmux takes "erase below" in the top corner for a clearing of the
 * screen, and saves that to its scrollback. So the first line is erased by itself, and then the rest. */
static void add_clearing(Screen *screen, Text *text) {
    if (screen->lines)
        text_printf(text, "\r\033[%uA%s%s%s%s", screen->lines, erase_line, down, erase_below, up);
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
    const uint64_t *counts = status->all.counts;
    Text line = {.arena = arena};
    text_printf(&line, "%s  %s (%s/s)", string_duration(arena, status->recent.seconds),
                string_counted(arena, counts[COUNT_FUNCTIONS], "function"),
                string_with_commas(arena, panel_functions_a_second(status)));
    text_printf(&line, "  %s %s", string_with_commas(arena, status->coverage), status->feedback);
    if (campaign->baseline)
        text_printf(&line, "  %s differ", string_with_commas(arena, counts[COUNT_DIFFERING]));
    text_printf(&line, "  %s  %s%s", string_counted(arena, counts[COUNT_FAILURES], "failure"),
                string_counted(arena, status->bugs, "bug"), status->finishing ? "  finishing" : "");
    return text_string(&line);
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
    int columns = window.ws_col > 1 ? window.ws_col : USUAL_COLUMNS;
    for (size_t i = 0; i < lines.count; i++) {
        bool is_heading = lines.items[i][0] == '-';
        text_printf(text, "%s%.*s%s\n", is_heading ? highlight : "", columns - 1, lines.items[i], plain);
    }
    screen->lines = (unsigned)lines.count;
}

/* What is said once, and stays on the screen. */
static const char *take_news(Screen *screen, const CampaignStatus *status, const BugRecord *bug,
                             Arena *arena) {
    Text news = {.arena = arena};
    for (size_t i = 0; !screen->introduced && i < status->notes.count; i++)
        text_printf(&news, "ubfuzz: note: %s\n", status->notes.items[i]);
    if (!screen->introduced && !screen->terminal)
        text_printf(&news, "Fuzzing LLVM %s. Coverage is by %s%s%s.\n", screen->campaign->optimizer->version,
                    status->feedback, status->limitation ? ": " : "",
                    status->limitation ? status->limitation : "");
    const OptConfig *config = &screen->campaign->optimizer->config;
    const char *triple = config->llc ? llc_configured(config, arena).triple : NULL;
    if (!screen->introduced && triple && !target_of(triple, arena))
        text_printf(
            &news,
            "Code for %s cannot be run here, so it is checked only for crashes, hangs and invalid machine code.\n",
            triple);
    screen->introduced = true;
    if (bug)
        text_printf(&news, "%s  %s: %s%s\n", string_duration(arena, status->recent.seconds),
                    filing_state_describe(bug, arena), bug->title,
                    bug->needs_undef == ANSWER_YES ? " (needs undef)" : "");
    const char *warning = screen->warned ? NULL : summary_warning(screen->campaign, status, arena);
    text_add(&news, warning ? warning : "");
    screen->warned |= warning != NULL;
    return text_string(&news);
}

/* A log gets its lines less often once the first two minutes are over. */
static double seconds_between_updates(const Screen *screen, double now) {
    if (screen->terminal)
        return 0.25;
    return now < 120 ? 10 : 60;
}

void screen_report(void *state, const CampaignStatus *status, const BugRecord *bug) {
    Screen *screen = state;
    Arena arena = {0};
    const char *news = take_news(screen, status, bug, &arena);
    double now = status->recent.seconds;
    bool is_due = now - screen->shown >= seconds_between_updates(screen, now) || (screen->terminal && *news);
    Text text = {.arena = &arena};
    if (is_due)
        add_clearing(screen, &text);
    text_add(&text, news);
    if (is_due && screen->terminal)
        add_panel(screen, status, &text);
    else if (is_due)
        text_printf(&text, "%s\n", status_line(screen->campaign, status, &arena));
    screen->shown = is_due ? now : screen->shown;
    fputs(text_string(&text), stderr);
    arena_free(&arena);
}
