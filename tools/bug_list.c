/* One line for each bug. */
#include "tools/bug_list.h"

int bug_list_id_width(BugRecords bugs) {
    size_t width = 0;
    for (size_t i = 0; i < bugs.count; i++)
        width = strlen(bugs.items[i].id) > width ? strlen(bugs.items[i].id) : width;
    return (int)width;
}

static void print_some(BugRecords bugs, bool needs_undef, Text *text) {
    const char *heading =
        needs_undef ? "\nBugs that need undef, which LLVM gives low priority:\n" : "\nBugs:\n";
    int width = bug_list_id_width(bugs);
    for (const BugRecord *bug = bugs.items; bug < bugs.items + bugs.count; bug++) {
        if ((bug->needs_undef == ANSWER_YES) != needs_undef)
            continue;
        text_printf(text, "%s  %-*s  %s (%s)\n", heading, width, bug->id, bug->title,
                    string_counted(text->arena, bug->hits, "hit"));
        heading = "";
    }
}

void bug_list_print(BugRecords bugs, Text *text) {
    print_some(bugs, false, text);
    print_some(bugs, true, text);
}
