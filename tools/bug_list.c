/* One line for each bug. */
#include "tools/bug_list.h"

#include "report/filing_state.h"

int bug_list_id_width(BugRecords bugs) {
    size_t width = 0;
    for (size_t i = 0; i < bugs.count; i++)
        width = strlen(bugs.items[i].id) > width ? strlen(bugs.items[i].id) : width;
    return (int)width;
}

static const char *heading_of(const BugRecord *bug, Arena *arena) {
    const char *fixed_in = store_fixed_by_newest(bug);
    return fixed_in ? string_format(arena, "%s (fixed in %s)", severity_heading(bug->severity), fixed_in)
                    : severity_heading(bug->severity);
}

void bug_list_print(BugRecords bugs, StringList added, Text *text) {
    Arena *arena = text->arena;
    int width = bug_list_id_width(bugs);
    for (const BugRecord *bug = bugs.items; bug < bugs.items + bugs.count; bug++) {
        if (bug == bugs.items || strcmp(heading_of(bug, arena), heading_of(bug - 1, arena)) != 0)
            text_printf(text, "\n%s:\n", heading_of(bug, arena));
        const char *status = filing_state_of(bug) == FILING_NEW ? NULL : filing_state_describe(bug, arena);
        text_printf(text, "  %-*s  %s (%s%s%s%s)\n", width, bug->id, bug->title,
                    string_counted(arena, bug->hits, "hit"), status ? "; " : "", status ? status : "",
                    strings_contain(added, bug->id) ? "; added by this run" : "");
    }
}
