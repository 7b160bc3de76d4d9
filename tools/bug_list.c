/* One line for each bug. */
#include "tools/bug_list.h"

int bug_list_id_width(BugRecords bugs) {
    size_t width = 0;
    for (size_t i = 0; i < bugs.count; i++)
        width = strlen(bugs.items[i].id) > width ? strlen(bugs.items[i].id) : width;
    return (int)width;
}

static const char *heading_of(const BugRecord *bug) {
    return store_fixed_by_newest(bug) ? "Bugs that the newest LLVM that was tried has fixed"
                                      : severity_heading(bug->severity);
}

void bug_list_print(BugRecords bugs, StringList added, Text *text) {
    int width = bug_list_id_width(bugs);
    for (const BugRecord *bug = bugs.items; bug < bugs.items + bugs.count; bug++) {
        if (bug == bugs.items || strcmp(heading_of(bug), heading_of(bug - 1)) != 0)
            text_printf(text, "\n%s:\n", heading_of(bug));
        const char *status = store_describe_status(bug, text->arena);
        text_printf(text, "  %-*s  %s (%s%s%s", width, bug->id, bug->title,
                    string_counted(text->arena, bug->hits, "hit"), status ? "; " : "", status ? status : "");
        if (store_fixed_by_newest(bug))
            text_printf(text, "; fixed in %s", store_fixed_by_newest(bug));
        text_add(text, strings_contain(added, bug->id) ? "; added by this run)\n" : ")\n");
    }
}
