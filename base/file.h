/* Files and directories. Whatever is written appears whole or not at all. */
#pragma once

#include "base/error.h"

enum { FILE_MAX_MEGABYTES = 512 };

/* Appends the file to `contents`. The path "-" is standard input. */
bool file_read(const char *path, Text *contents, Error *error);
/* Reads a file of text into `contents`, which must be empty, as UTF-8. Bitcode is read as it is. */
bool file_read_text(const char *path, Text *contents, Error *error);
/* Writes beside `path`, then renames. A device or a pipe is written to directly. */
bool file_write(const char *path, const char *contents, Error *error);
bool file_write_bytes(const char *path, const char *contents, size_t length, Error *error);
bool file_copy(const char *from, const char *to, Error *error);
/* Could file_write succeed? Lets a command fail before its work rather than after. */
bool file_check_writable(const char *path, Error *error);

bool file_exists(const char *path);
bool file_is_directory(const char *path);
bool file_is_regular(const char *path);
bool file_is_same(const char *path, const char *other);
/* A number that changes when the file is written to or replaced; 0 if there is no file. */
uint64_t file_stamp(const char *path);
const char *file_join(Arena *arena, const char *directory, const char *name);
const char *file_base_name(const char *path);
/* With its dot, and in lower case; or "". */
const char *file_extension(Arena *arena, const char *path);

/* Makes the directory and its parents, and checks that it can be written to. */
bool file_make_directory(const char *path, Error *error);
/* A new, private directory below $TMPDIR; or NULL. */
const char *file_make_temporary_directory(const char *stem, Error *error);
/* Removes a file, or a directory with all that is in it. Links are not followed. */
void file_remove_tree(const char *path);
/* The path of the running program. */
const char *file_own_program(Arena *arena);
/* A path that is relative to the directory of the running program. */
const char *file_beside_own_program(Arena *arena, const char *name);
/* The path from the root, without dots or a final slash. The file need not exist. */
const char *file_absolute(Arena *arena, const char *path);
/* The path without links or dots; or the same path, if there is no such file. */
const char *file_resolve(Arena *arena, const char *path);

/* The names in a directory, sorted, without those that begin with a dot. */
bool file_list(const char *directory, Arena *arena, StringList *names, Error *error);
/* The paths of the entries whose names begin with `prefix`, which begins with a dot. */
StringList file_list_hidden(const char *directory, const char *prefix, Arena *arena);
/* Appends the paths of all files below `directory`, sorted. Links to directories are not followed. */
bool file_walk(const char *directory, Arena *arena, StringList *paths, Error *error);
/* The same, for only the .ll and .bc files. */
bool file_walk_modules(const char *directory, Arena *arena, StringList *paths, Error *error);

/* A hidden name beside `path`, which no other process uses, for what is still being written. */
const char *file_temporary_beside(Arena *arena, const char *path);
/* Removes what killed writers have left under such names. For a directory that nobody else writes to. */
void file_remove_unfinished(const char *directory);

/* The program that a shell would run for `name`, or NULL. */
const char *file_find_program(Arena *arena, const char *name);

/* Writes all the bytes to a descriptor; on failure errno says why. */
bool file_write_all(int descriptor, const void *bytes, size_t length);
/* Appends everything up to the end, or to the size limit (EFBIG); on failure errno says why. */
bool file_read_all(int descriptor, Text *contents);
/* The user's directory for caches. */
const char *file_cache_directory(void);
/* Waits until no other process has locked the directory. Returns a descriptor for file_unlock. The lock also
 * ends with its process. */
int file_lock_directory(const char *directory);
void file_unlock(int lock);
