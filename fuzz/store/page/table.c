/* The table of bugs, with its filters and their legend. It opens on the bugs that are worth filing. */
#include "fuzz/store/page/parts.h"
#include "report/filing_state.h"

#include <stdlib.h>

/* The choices of the filter by status are the filing states, and two that cut across them. */
enum { STATUS_FIXED = FILING_STATES, STATUS_WORTH_FILING, STATUSES };

static const struct {
    const char *value, *name, *meaning;
} statuses[STATUSES] = {
    [FILING_NEW] = {"new", "new", "It has no mark, and no link to a bug of ubhunt's own corpus."},
    [FILING_IN_CORPUS] = {"corpus", "not filed, in ubhunt's corpus",
                          "ubhunt has found it before, and has no record that anyone has reported it."},
    [FILING_ON_TRACKER] = {"tracker", "on the tracker",
                           "ubhunt's corpus links it to an issue or a pull request of LLVM."},
    [FILING_FILED] = {"filed", "filed", "It was marked with ubcorpus mark --filed."},
    [FILING_DUPLICATE] = {"duplicate", "duplicate", "It was marked with ubcorpus mark --duplicate-of."},
    [FILING_WONTFIX] = {"wontfix", "wontfix", "It was marked with ubcorpus mark --wontfix."},
    [STATUS_FIXED] = {"fixed", "fixed",
                      "The newest LLVM that was tried no longer has it. ubcorpus check --record tries one."},
    [STATUS_WORTH_FILING] =
        {"to-file", "worth filing",
         "It is new or not filed, and is not fixed. ubhunt does not search the tracker, so do that first."},
};

/* A bug that is fixed no longer counts as new. */
static bool has_status(const BugRecord *bug, unsigned status) {
    if (status == STATUS_WORTH_FILING)
        return bug_is_worth_filing(bug);
    if (status == STATUS_FIXED)
        return store_fixed_by_newest(bug) != NULL;
    return filing_state_of(bug) == status && (status != FILING_NEW || !store_fixed_by_newest(bug));
}

static const char *statuses_of(const BugRecord *bug, Arena *arena) {
    Text values = {.arena = arena};
    for (unsigned status = 0; status < STATUSES; status++)
        if (has_status(bug, status))
            text_printf(&values, "%s%s", values.length ? " " : "", statuses[status].value);
    return text_string(&values);
}

static void begin_filter(Text *text, const char *label, const char *name) {
    text_printf(text, "<label>%s <select name=%s><option value=''>any</option>", label, name);
}

static void end_filter(Text *text) {
    text_add(text, "</select></label>\n");
}

static void add_status_option(Text *text, BugRecords bugs, unsigned status) {
    size_t count = 0;
    for (size_t i = 0; i < bugs.count; i++)
        count += has_status(&bugs.items[i], status);
    page_add_option(text, statuses[status].value, statuses[status].name, count,
                    status == STATUS_WORTH_FILING && count);
}

static void add_status_filter(Text *text, BugRecords bugs) {
    begin_filter(text, "Status", "status");
    add_status_option(text, bugs, STATUS_WORTH_FILING);
    for (unsigned status = 0; status < STATUS_WORTH_FILING; status++)
        add_status_option(text, bugs, status);
    end_filter(text);
}

static void add_severity_filter(Text *text, BugRecords bugs) {
    begin_filter(text, "Severity", "severity");
    for (Severity severity = 0; severity < SEVERITIES; severity++) {
        size_t count = 0;
        for (size_t i = 0; i < bugs.count; i++)
            count += bugs.items[i].severity == severity;
        page_add_option(text, severity_name(severity), severity_name(severity), count, false);
    }
    end_filter(text);
}

static void add_pass_filter(Text *text, BugRecords bugs) {
    const char **passes = ARENA_NEW(text->arena, const char *, bugs.count);
    for (size_t i = 0; i < bugs.count; i++)
        passes[i] = bugs.items[i].pass;
    strings_sort((StringList){passes, bugs.count, bugs.count});
    begin_filter(text, "Pass", "pass");
    for (size_t first = 0, end = 0; first < bugs.count; first = end) {
        while (end < bugs.count && strcmp(passes[end], passes[first]) == 0)
            end++;
        page_add_option(text, passes[first], passes[first], end - first, false);
    }
    end_filter(text);
}

static void add_undef_filter(Text *text, BugRecords bugs) {
    size_t count = 0;
    for (size_t i = 0; i < bugs.count; i++)
        count += page_bug_needs_undef(&bugs.items[i]);
    begin_filter(text, "Needs undef", "undef");
    page_add_option(text, "no", "no", bugs.count - count, false);
    page_add_option(text, "yes", "yes", count, false);
    end_filter(text);
}

static void add_term(Text *text, const char *term, const char *meaning) {
    page_add_element(text, "dt", term);
    page_add_element(text, "dd", meaning);
}

static void add_legend(Text *text) {
    text_add(text, "<details id=legend><summary>What the statuses and severities mean</summary>\n<dl>");
    for (unsigned status = 0; status < STATUSES; status++)
        add_term(text, statuses[status].name, statuses[status].meaning);
    text_add(text, "</dl>\n<dl>");
    for (Severity severity = 0; severity < SEVERITIES; severity++)
        add_term(text, severity_name(severity), severity_heading(severity));
    text_add(text, "</dl></details>\n");
}

void page_add_table(Text *text, BugRecords bugs, const char *folder) {
    static const char *const columns[] = {"Severity", "Bug", "Pass", "Hits", "Status"};
    if (!bugs.count) {
        text_add(text, "<h2>No bugs</h2>\n");
        return;
    }
    text_printf(text, "<h2>%s</h2>\n<form autocomplete=off>\n",
                string_counted(text->arena, bugs.count, "bug"));
    add_status_filter(text, bugs);
    add_severity_filter(text, bugs);
    add_pass_filter(text, bugs);
    add_undef_filter(text, bugs);
    text_add(text, "<label>Words <input name=words type=search></label>\n"
                   "<input name=sort type=hidden><input name=open type=hidden></form>\n");
    add_legend(text);
    text_add(text, "<p><span id=shown role=status></span> <button id=show-all hidden>Show all</button></p>\n"
                   "<table><thead><tr>");
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        text_printf(text, "<th><button>%s</button></th>", columns[i]);
    text_add(text, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < bugs.count; i++)
        page_add_row(text, &bugs.items[i], folder, statuses_of(&bugs.items[i], text->arena));
    text_add(text, "</tbody></table>\n");
}
