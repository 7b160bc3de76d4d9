/* index.html, the page of a campaign or of a plain directory of bugs. It is made from the directory's files
 * alone, so any command can write it again. A file of that name which ubhunt did not write is left alone. */
#pragma once

#include "base/error.h"

/* index.c. Writes the page of that directory, unless its index.html is the user's own. */
bool page_write(const char *directory, Error *error);

/* refresh.c. Writes each page that shows the bugs of `directory`, which is a campaign, a directory of bugs or
 * one bug's. `notes` tell of the pages that were not written. */
void page_refresh(const char *directory, StringList *notes, Arena *arena);

/* document.c. Who wrote a directory's index.html, and for what? */
typedef enum { PAGE_MISSING, PAGE_OF_CAMPAIGN, PAGE_OF_BUGS, PAGE_OF_USER } PageKind;
PageKind page_kind(const char *directory, Arena *arena);
/* Adds a note if the directory gets no page because its index.html is the user's own. */
void page_note_if_taken(const char *directory, StringList *notes, Arena *arena);
/* Is it a campaign's directory? Its page says so even if its stats.json is lost. */
bool page_is_of_campaign(const char *directory, Arena *arena);
