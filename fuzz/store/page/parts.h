/* The parts that the pages are made of. Each function escapes the words that it is given. */
#pragma once

#include "fuzz/store/directory.h"
#include "fuzz/store/page/page.h"

/* document.c. The start of a page, up to its heading and the time at which it was written. */
Text page_begin(PageKind kind, const char *heading, Arena *arena);
/* Adds address.js and the page's own script, and writes the file. */
bool page_finish(Text *text, const char *script, const char *path, Error *error);
PageKind page_kind_of_file(const char *path, Arena *arena);
/* Adds an element that holds only those words. */
void page_add_element(Text *text, const char *tag, const char *words);
/* Adds an attribute, with a space before it, to a tag that is still open. */
void page_add_attribute(Text *text, const char *name, const char *value);
void page_add_link(Text *text, const char *address, const char *words);
/* Adds one choice of a <select>, with the number of rows that it matches. */
void page_add_option(Text *text, const char *value, const char *words, size_t count, bool is_selected);
/* The address of a file in `folder`, which is relative to the page and is empty or ends with a slash. */
const char *page_address(const char *folder, const char *name, Arena *arena);

/* campaign.c: the figures and plots, and the failures that are not bugs yet. */
void page_add_campaign(Text *text, const char *directory, const CampaignStatus *status,
                       const History *history);
/* plots.c */
void page_add_plots(Text *text, const History *history);

/* table.c: the filters that table.js operates, their legend, and the bugs, which are in `folder`. */
void page_add_table(Text *text, BugRecords bugs, const char *folder);
/* row.c. `statuses` are the values of the filter by status that match the bug, with spaces between them. */
void page_add_row(Text *text, const BugRecord *bug, const char *folder, const char *statuses);
/* Does every shape of the bug need undef? */
bool page_bug_needs_undef(const BugRecord *bug);
/* diff.c. Adds the lines of @src and @tgt in a bug's pair.ll, as a diff. */
void page_add_diff(Text *text, const char *pair);
