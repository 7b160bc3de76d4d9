/* The user's mark comes before what ubhunt's corpus says of a bug. */
#include "fuzz/store/standing.h"

#include "base/file.h"

Standing standing_of(const BugRecord *bug) {
    if (strcmp(bug->status, "filed") == 0)
        return STANDING_FILED;
    if (strcmp(bug->status, "duplicate") == 0)
        return STANDING_DUPLICATE;
    if (strcmp(bug->status, "open") != 0)
        return STANDING_WONTFIX;
    if (bug->upstream)
        return STANDING_ON_TRACKER;
    return bug->known_as ? STANDING_IN_CORPUS : STANDING_NEW;
}

bool standing_is_worth_filing(const BugRecord *bug) {
    Standing standing = standing_of(bug);
    return (standing == STANDING_NEW || standing == STANDING_IN_CORPUS) && !store_fixed_by_newest(bug);
}

const char *standing_describe(const BugRecord *bug, Arena *arena) {
    switch (standing_of(bug)) {
    case STANDING_NEW:
        return "new";
    case STANDING_IN_CORPUS:
        return "not filed, in ubhunt's corpus";
    case STANDING_ON_TRACKER:
        return string_format(arena, "on the tracker as #%s", file_base_name(bug->upstream));
    default:
        return store_describe_status(bug, arena);
    }
}
