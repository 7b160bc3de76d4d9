/* The part of a report that lists the releases which have the bug. */
#include "report/bug.h"

#include <stdlib.h>

enum { FIRST_TO_READ_SPLATS = 18 };

static const char releases_heading[] = "Of the releases that were tried:\n\n";

/* ubcheck takes the passes from the file's RUN line. */
static void add_bisection(Text *text, Sightings releases, const char *bad, const Tool *tool) {
    const char *good = "";
    for (const Sighting *seen = releases.items;
         seen < releases.items + releases.count && strverscmp(seen->version, bad) < 0; seen++)
        good = seen->presence == PRESENCE_UNAFFECTED ? seen->version : good;
    text_printf(text, "- So this file shows a regression between %s and %s.", good, bad);
    /* The report so far shows the file. */
    if (strtoul(good, NULL, 10) < FIRST_TO_READ_SPLATS && strstr(text_string(text), " splat ("))
        text_printf(text, " Before release %d, each `splat` must be written out as a vector.",
                    FIRST_TO_READ_SPLATS);
    else if (!good[strspn(good, "0123456789.")] && !bad[strspn(bad, "0123456789.")])
        text_printf(
            text,
            " To find the commit with ubhunt's checker: `git bisect start llvmorg-%s llvmorg-%s && git bisect run sh -c 'ninja -C build %s || exit 125; "
            "ubcheck --bisect --allow-bounded --%s build/bin/%s reduced.ll'`",
            bad, good, tool->name, tool->name, tool->name);
    text_add_char(text, '\n');
}

void report_add_releases(Text *text, Sightings releases, const char *version, const Tool *tool) {
    static const char *const labels[] = {[PRESENCE_AFFECTED] = "Affected",
                                         [PRESENCE_UNAFFECTED] = "Not affected",
                                         [PRESENCE_UNKNOWN] =
                                             "Undecided, since ubhunt's checker could not judge the output"};
    text_add(text, releases_heading);
    for (Presence presence = 0; presence < COUNT_OF(labels); presence++) {
        size_t listed = 0;
        for (size_t i = 0; i < releases.count; i++) {
            if (releases.items[i].presence != presence)
                continue;
            if (!listed++)
                text_printf(text, "- %s: ", labels[presence]);
            text_printf(text, "%s%s", listed > 1 ? ", " : "", releases.items[i].version);
            if (presence == PRESENCE_AFFECTED && releases.items[i].otherwise)
                text_printf(text, " (%s)", releases.items[i].otherwise);
        }
        text_add(text, listed ? "\n" : "");
    }
    if (replay_regressed_in(releases, version))
        add_bisection(text, releases, replay_regressed_in(releases, version), tool);
}

const char *bug_report_with_releases(const char *report, Sightings releases, const char *version,
                                     const Tool *tool, Arena *arena) {
    const char *start = strstr(report, releases_heading);
    if (!start)
        return report;
    const char *end = start + strlen(releases_heading);
    static const char *const ours[] = {"- Affected: ", "- Not affected: ", "- Undecided",
                                       "- Cannot run it: ", "- So this file shows a regression"};
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        if (string_starts_with(end, ours[i]) && strchr(end, '\n'))
            end = strchr(end, '\n') + 1;
    Text text = {.arena = arena};
    text_add_bytes(&text, report, (size_t)(start - report));
    report_add_releases(&text, releases, version, tool);
    text_add(&text, end);
    return text_string(&text);
}
