/* Copying what is in a directory as it is: hidden files, empty directories, links and permissions too. */
#pragma once

#include "base/error.h"

/* The paths below `directory`, relative to it. A directory comes before what it holds. Links are not
 * followed. */
bool tree_list(const char *directory, Arena *arena, StringList *paths, Error *error);
/* Is there anything at the path, if only a link that leads nowhere? */
bool tree_has_entry(const char *path);
/* A hash of what the entry is, and of its bytes or of where it leads. All directories have the same one. */
uint64_t tree_hash_entry(const char *path);
/* Copies one entry to a path that is free. Of a directory, it makes an empty one. */
bool tree_copy_entry(const char *from, const char *to, Error *error);
