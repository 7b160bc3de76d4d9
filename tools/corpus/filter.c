/* Filters on a list of bugs. */
#include "tools/corpus/filter.h"

bool bug_filter_check(const BugFilter *filter, Error *error) {
    for (size_t i = 0; i < filter->statuses.count; i++)
        if (!string_in_list(filter->statuses.items[i], "open filed duplicate wontfix"))
            return FAIL(error, "--status: there is no status '%s' (see --help)", filter->statuses.items[i]);
    for (size_t i = 0; i < filter->severities.count; i++)
        if (severity_named(filter->severities.items[i]) == SEVERITIES)
            return FAIL(error, "--severity: there is no severity '%s' (see --help)",
                        filter->severities.items[i]);
    return true;
}

static bool allows(StringList wanted, const char *value) {
    for (size_t i = 0; i < wanted.count; i++)
        if (strcmp(wanted.items[i], value) == 0)
            return true;
    return !wanted.count;
}

BugRecords bug_filter_apply(const BugFilter *filter, BugRecords bugs, Arena *arena) {
    BugRecords kept = {0};
    for (const BugRecord *bug = bugs.items; bug < bugs.items + bugs.count; bug++)
        if (allows(filter->statuses, bug->status) &&
            allows(filter->severities, severity_name(bug->severity)) &&
            (allows(filter->passes, bug->pass) || allows(filter->passes, bug->signature_pass)))
            VEC_PUSH(arena, &kept, *bug);
    return kept;
}
