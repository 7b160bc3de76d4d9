/* One line for each bug. */
#include "tools/bug_list.h"

int bug_list_id_width(BugRecords bugs) {
    size_t width = 0;
    for (size_t i = 0; i < bugs.count; i++)
        width = strlen(bugs.items[i].id) > width ? strlen(bugs.items[i].id) : width;
    return (int)width;
}

void bug_list_print(BugRecords bugs, Text *text) {
    int width = bug_list_id_width(bugs);
    for (const BugRecord *bug = bugs.items; bug < bugs.items + bugs.count; bug++) {
        if (bug == bugs.items || bug->severity != bug[-1].severity)
            text_printf(text, "\n%s:\n", severity_heading(bug->severity));
        const char *status = store_describe_status(bug, text->arena);
        text_printf(text, "  %-*s  %s (%s%s%s)\n", width, bug->id, bug->title,
                    string_counted(text->arena, bug->hits, "hit"), status ? "; " : "", status ? status : "");
    }
}
