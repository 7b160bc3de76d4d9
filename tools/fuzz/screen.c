/* The status line and the closing summary. */
#include "tools/fuzz/screen.h"

#include "base/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const char *with_commas(uint64_t number, Arena *arena) {
    return number < 1000
               ? string_format(arena, "%" PRIu64, number)
               : string_format(arena, "%s,%03" PRIu64, with_commas(number / 1000, arena), number % 1000);
}

static const char *as_duration(double seconds, Arena *arena) {
    uint64_t whole = (uint64_t)seconds;
    return string_format(arena, "%" PRIu64 ":%02" PRIu64 ":%02" PRIu64, whole / 3600, whole / 60 % 60,
                         whole % 60);
}

static const char *counted(uint64_t number, const char *noun, Arena *arena) {
    return string_format(arena, "%s %s%s", with_commas(number, arena), noun, number == 1 ? "" : "s");
}

void screen_clear(const Screen *screen) {
    if (screen->terminal)
        fputs("\r\033[K", stderr);
}

static void show_status(const Screen *screen, const CampaignStatus *status, Arena *arena) {
    uint64_t speed = status->recent_seconds > 0
                         ? (uint64_t)((double)status->recent_functions / status->recent_seconds)
                         : 0;
    const char *line =
        string_format(arena, "%s  %s (%s/s)  %s  %s%s", as_duration(status->recent_seconds, arena),
                      counted(status->functions, "function", arena), with_commas(speed, arena),
                      counted(status->failures, "failure", arena), counted(status->bugs, "bug", arena),
                      status->finishing ? "  finishing" : "");
    struct winsize window = {0};
    if (screen->terminal && ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1)
        line = string_format(arena, "%.*s", window.ws_col - 1, line);
    screen_clear(screen);
    fprintf(stderr, "%s%s", line, screen->terminal ? "" : "\n");
}

static bool much_is_unsupported(const CampaignStatus *status) {
    return status->first_unsupported && 20 * status->unsupported > status->functions;
}

static const char *warning(const Campaign *campaign, const CampaignStatus *status, Arena *arena) {
    return string_format(
        arena, "WARNING: %.0f%% of what LLVM %s gives is unsupported, and goes unchecked (for example: %s)\n",
        100 * (double)status->unsupported / (double)status->functions, campaign->optimizer->version,
        status->first_unsupported);
}

void screen_report(void *state, const CampaignStatus *status, const BugRecord *bug) {
    Screen *screen = state;
    Arena arena = {0};
    if (bug) {
        screen_clear(screen);
        fprintf(stderr, "%s  new: %s%s\n", as_duration(status->recent_seconds, &arena), bug->title,
                bug->needs_undef == ANSWER_YES ? " (needs undef)" : "");
    }
    if (!screen->warned && status->recent_functions && much_is_unsupported(status)) {
        screen->warned = true;
        screen_clear(screen);
        fputs(warning(screen->campaign, status, &arena), stderr);
    }
    double interval = status->recent_seconds < 120 ? 10 : 60;
    if (status->recent_seconds - screen->shown >= (screen->terminal ? 0.2 : interval)) {
        screen->shown = status->recent_seconds;
        show_status(screen, status, &arena);
    }
    arena_free(&arena);
}

static void list_bugs(const BugRecords *bugs, bool needs_undef, Text *text) {
    int width = 0;
    for (size_t i = 0; i < bugs->count; i++)
        width = (int)strlen(bugs->items[i].id) > width ? (int)strlen(bugs->items[i].id) : width;
    const char *heading =
        needs_undef ? "\nBugs that need undef, which LLVM gives low priority:\n" : "\nBugs:\n";
    for (size_t i = 0; i < bugs->count; i++) {
        const BugRecord *bug = &bugs->items[i];
        if ((bug->needs_undef == ANSWER_YES) != needs_undef)
            continue;
        text_printf(text, "%s  %-*s  %s (%s)\n", heading, width, bug->id, bug->title,
                    counted(bug->hits, "hit", text->arena));
        heading = "";
    }
}

const char *screen_summary(const Campaign *campaign, const CampaignResult *result, Arena *arena) {
    const CampaignStatus *status = &result->status;
    Text text = {.arena = arena};
    text_printf(&text, "Checked %s against LLVM %s in %.0f CPU seconds (seed %" PRIu64 "): %s.\n",
                counted(status->functions, "function", arena), campaign->optimizer->version,
                status->cpu_seconds, campaign->seed, counted(status->bugs, "bug", arena));
    if (much_is_unsupported(status))
        text_add(&text, warning(campaign, status, arena));
    list_bugs(&result->bugs, false, &text);
    list_bugs(&result->bugs, true, &text);
    if (status->queued)
        text_printf(
            &text,
            "\nStill in the queue, for the next run on this directory: %s, most likely of the same bugs.\n",
            counted(status->queued, "failure", arena));
    if (result->bugs.count)
        text_printf(&text, "\nOpen next: %s/%s/report.md\n", file_join(arena, campaign->directory, "bugs"),
                    result->bugs.items[0].id);
    else
        text_add(&text, "Run the same command to go on from here, or try other --passes and --profile.\n");
    return text_string(&text);
}
