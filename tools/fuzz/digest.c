/* A comment on GitHub may have some 65,000 characters, so only the first bugs are shown with their code. */
#include "tools/fuzz/digest.h"

#include "report/prose.h"

enum { MOST_SHOWN = 10, MOST_LINES = 40, MOST_BYTES = 4000, MOST_LISTED = 50 };

BugRecords digest_new_bugs(const CampaignResult *result, Arena *arena) {
    BugRecords bugs = {0};
    for (const BugRecord *bug = result->bugs.items; bug < result->bugs.items + result->bugs.count; bug++)
        if (!bug->known_as && strings_contain(result->added, bug->id))
            VEC_PUSH(arena, &bugs, *bug);
    return bugs;
}

static void add_list(Text *text, const char *heading, BugRecords bugs) {
    if (bugs.count)
        text_printf(text, "### %s\n\n", heading);
    for (size_t i = 0; i < bugs.count && i < MOST_LISTED; i++) {
        text_printf(text, "- %s: ", markdown_name(bugs.items[i].id, text->arena));
        markdown_add_prose(text, bugs.items[i].title);
        text_add_char(text, '\n');
    }
    if (bugs.count > MOST_LISTED)
        text_printf(text, "- and %zu more\n", bugs.count - MOST_LISTED);
    text_add(text, bugs.count ? "\n" : "");
}

/* The pair shows what goes wrong. A crash has none. */
static void add_bug(Text *text, const BugRecord *bug) {
    text_add(text, "### ");
    markdown_add_prose(text, bug->title);
    text_add(text, "\n\n");
    if (bug->summary) {
        markdown_add_prose(text, bug->summary);
        text_add_char(text, ' ');
    }
    if (store_fixed_by_newest(bug))
        text_printf(text, "LLVM %s has fixed it. ", store_fixed_by_newest(bug));
    text_printf(text, "Its severity is `%s`, and its report is %s.\n\n", severity_name(bug->severity),
                markdown_name(string_format(text->arena, "bugs/%s/report.md", bug->id), text->arena));
    Text code;
    Error error = {.arena = text->arena};
    if ((store_read_file(bug, "pair.ll", &code, &error) ||
         store_read_file(bug, "reduced.ll", &code, &error)) &&
        code.length <= MOST_BYTES)
        markdown_add_code(text, "llvm", text_string(&code), MOST_LINES);
}

static void add_outcome(Text *text, const Campaign *campaign, const CampaignResult *result, size_t new_bugs) {
    Arena *arena = text->arena;
    const uint64_t *counts = result->status.recent.counts;
    text_printf(text, "## ubhunt found %s%s\n\nThis run checked %s against %sLLVM ",
                new_bugs ? string_counted(arena, new_bugs, "new bug") : "no new bug",
                result->back.count ? string_format(arena, ", and %s that had been fixed",
                                                   string_counted(arena, result->back.count, "bug"))
                                   : "",
                string_counted(arena, counts[COUNT_FUNCTIONS], "function"),
                opt_loads_plugin(&campaign->optimizer->config) ? "a plugin, loaded into " : "");
    markdown_add_prose(text, campaign->optimizer->version);
    text_add_char(text, '.');
    if (campaign->baseline && !campaign->optimizer->config.llc && !counts[COUNT_DIFFERING])
        text_add(text, " It never differed from the baseline, so this says nothing about the change.");
    if (result->unexplained + counts[COUNT_UNCONFIRMED])
        text_printf(text, " It left %s undecided, in `queue/` or `unconfirmed/`.",
                    string_counted(arena, result->unexplained + counts[COUNT_UNCONFIRMED], "failure"));
    text_add(text, "\n\n");
}

const char *digest_of_run(const Campaign *campaign, const CampaignResult *result, const char *on_plugin,
                          Arena *arena) {
    BugRecords found = digest_new_bugs(result, arena);
    BugRecords rest = {0};
    BugRecords known = {0};
    BugRecords fixed = {0};
    BugRecords back = {0};
    Text text = {.arena = arena};
    add_outcome(&text, campaign, result, found.count);
    markdown_add_prose(&text, string_first_line(arena, on_plugin + strspn(on_plugin, "\n")));
    text_add(&text, *on_plugin ? "\n\n" : "");
    for (size_t i = 0; i < found.count; i++)
        if (i < MOST_SHOWN)
            add_bug(&text, &found.items[i]);
        else
            VEC_PUSH(arena, &rest, found.items[i]);
    for (const BugRecord *bug = result->bugs.items; bug < result->bugs.items + result->bugs.count; bug++) {
        if (bug->known_as && strings_contain(result->added, bug->id))
            VEC_PUSH(arena, &known, *bug);
        if (strings_contain(result->fixed, bug->id))
            VEC_PUSH(arena, &fixed, *bug);
        if (strings_contain(result->back, bug->id))
            VEC_PUSH(arena, &back, *bug);
    }
    add_list(&text, "More new bugs", rest);
    add_list(&text, "Back, after having been fixed", back);
    add_list(&text, "Fixed since the last run", fixed);
    add_list(&text, "Added by this run, but in ubhunt's corpus already", known);
    return string_to_utf8(arena, text_string(&text));
}
