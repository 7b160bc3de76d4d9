/* Reads a directory's bugs, and a campaign's figures and history, and writes them as one page. */
#include "base/file.h"
#include "fuzz/store/page/parts.h"

extern const char page_table_script[]; /* table.js */

static bool begin_campaign(const char *directory, Text *text, Error *error) {
    Arena *arena = error->arena;
    CampaignStatus status = {0};
    StringList versions = {0};
    History *history = ARENA_NEW(arena, History, 1);
    if (!stats_read_status(directory, &status, &versions, error) || !history_read(directory, history, error))
        return false;
    history->feedback = history->feedback ? history->feedback : status.feedback;
    const char *heading = versions.count
                              ? string_format(arena, "ubhunt against LLVM %s", string_listed(arena, versions))
                              : "ubhunt";
    *text = page_begin(PAGE_OF_CAMPAIGN, heading, arena);
    page_add_campaign(text, directory, &status, history);
    return true;
}

bool page_write(const char *directory, Error *error) {
    Arena *arena = error->arena;
    BugRecords bugs = {0};
    Text text;
    if (page_kind(directory, arena) == PAGE_OF_USER)
        return true;
    if (!store_read(directory, &bugs, error))
        return false;
    if (!page_is_of_campaign(directory, arena))
        text = page_begin(PAGE_OF_BUGS, "A directory of bugs in LLVM", arena);
    else if (!begin_campaign(directory, &text, error))
        return false;
    page_add_table(&text, bugs, strcmp(store_bugs_directory(directory, arena), directory) ? "bugs/" : "");
    return page_finish(&text, page_table_script, file_join(arena, directory, "index.html"), error);
}
