/* Which pages show the bugs of a directory that the user has named?
 *
 * A folder of bugs may have a page, and if it is called `bugs` the directory above it may have one. Both are
 * kept up to date. A new page is made only for a campaign, or in the very directory that was named. */
#include "base/file.h"
#include "fuzz/store/page/parts.h"

static const char *parent_of(const char *directory, Arena *arena) {
    return file_absolute(arena, file_join(arena, directory, ".."));
}

static bool is_bug(const char *directory, Arena *arena) {
    return file_exists(file_join(arena, directory, "bug.json"));
}

/* For a bug or one of its variants, this is the folder that the bug is in. */
static const char *folder_of_bugs(const char *directory, Arena *arena) {
    if (!is_bug(directory, arena))
        return store_bugs_directory(directory, arena);
    const char *folder = parent_of(directory, arena);
    const char *owner = parent_of(folder, arena);
    bool is_variant = strcmp(file_base_name(folder), "variants") == 0 && is_bug(owner, arena);
    return is_variant ? parent_of(owner, arena) : folder;
}

static void refresh(const char *directory, bool may_be_new, StringList *notes, Arena *arena) {
    PageKind kind = page_kind(directory, arena);
    Error error = {.arena = arena};
    if (!may_be_new && (kind == PAGE_MISSING || kind == PAGE_OF_USER))
        return;
    page_note_if_taken(directory, notes, arena);
    if (!page_write(directory, &error))
        VEC_PUSH(arena, notes, string_format(arena, "the page was not written: %s", error.message));
}

void page_refresh(const char *directory, StringList *notes, Arena *arena) {
    const char *named = file_absolute(arena, directory);
    const char *folder = folder_of_bugs(named, arena);
    bool is_in_campaign = false;
    if (strcmp(file_base_name(folder), "bugs") == 0) {
        const char *above = parent_of(folder, arena);
        is_in_campaign = page_is_of_campaign(above, arena);
        refresh(above, is_in_campaign || strcmp(above, named) == 0, notes, arena);
    }
    refresh(folder, !is_in_campaign && strcmp(folder, named) == 0, notes, arena);
}
