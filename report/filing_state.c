/* The user's mark comes before what ubhunt's corpus says of a bug. */
#include "report/filing_state.h"

#include "base/file.h"

FilingState filing_state_of(const BugRecord *bug) {
    if (strcmp(bug->status, "filed") == 0)
        return FILING_FILED;
    if (strcmp(bug->status, "duplicate") == 0)
        return FILING_DUPLICATE;
    if (strcmp(bug->status, "open") != 0)
        return FILING_WONTFIX;
    if (bug->upstream)
        return FILING_ON_TRACKER;
    return bug->known_as ? FILING_IN_CORPUS : FILING_NEW;
}

bool bug_is_worth_filing(const BugRecord *bug) {
    FilingState state = filing_state_of(bug);
    return (state == FILING_NEW || state == FILING_IN_CORPUS) && !store_fixed_by_newest(bug);
}

/* "#179640" for an address on LLVM's tracker; any other address as it is. */
static const char *short_address(const char *address, Arena *arena) {
    return string_starts_with(address, "https://github.com/llvm/llvm-project/")
               ? string_format(arena, "#%s", file_base_name(address))
               : address;
}

const char *filing_state_describe(const BugRecord *bug, Arena *arena) {
    switch (filing_state_of(bug)) {
    case FILING_NEW:
        return "new";
    case FILING_IN_CORPUS:
        return "not filed, in ubhunt's corpus";
    case FILING_ON_TRACKER:
        return string_format(arena, "on the tracker as #%s", file_base_name(bug->upstream));
    case FILING_FILED:
        return bug->status_detail
                   ? string_format(arena, "filed as %s", short_address(bug->status_detail, arena))
                   : bug->status;
    case FILING_DUPLICATE:
        return bug->status_detail ? string_format(arena, "duplicate of %s", bug->status_detail) : bug->status;
    default:
        return bug->status;
    }
}
