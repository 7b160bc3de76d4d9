/* Lists, hashes and copies a directory's entries, without following links. */
#include "base/tree.h"

#include "base/file.h"
#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

static mode_t mode_of(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 ? status.st_mode : 0;
}

static bool list_below(const char *root, const char *prefix, Arena *arena, StringList *paths, Error *error) {
    const char *directory = file_join(arena, root, prefix);
    GDir *stream = g_dir_open(directory, 0, NULL);
    if (!stream)
        return FAIL(error, "%s: cannot list: %s", directory, strerror(errno));
    bool fine = true;
    for (const char *name; fine && (name = g_dir_read_name(stream));) {
        const char *path = string_format(arena, "%s%s", prefix, name);
        VEC_PUSH(arena, paths, path);
        if (S_ISDIR(mode_of(file_join(arena, root, path))))
            fine = list_below(root, string_format(arena, "%s/", path), arena, paths, error);
    }
    g_dir_close(stream);
    return fine;
}

bool tree_list(const char *directory, Arena *arena, StringList *paths, Error *error) {
    return list_below(directory, "", arena, paths, error);
}

bool tree_has_entry(const char *path) {
    return mode_of(path) != 0;
}

uint64_t tree_hash_entry(const char *path) {
    Arena arena = {0};
    Text contents = {.arena = &arena};
    mode_t mode = mode_of(path);
    if (S_ISREG(mode))
        file_read(path, &contents, &(Error){.arena = &arena});
    const char *destination = S_ISLNK(mode) ? string_take(&arena, g_file_read_link(path, NULL)) : NULL;
    uint64_t hash = hash_combine(mode & S_IFMT, hash_string(destination ? destination : ""));
    hash = hash_bytes(hash, contents.bytes, contents.length);
    arena_free(&arena);
    return hash;
}

static bool make_like(const char *from, const char *to, const struct stat *status, Arena *arena) {
    const char *destination =
        S_ISLNK(status->st_mode) ? string_take(arena, g_file_read_link(from, NULL)) : NULL;
    if (destination)
        return symlink(destination, to) == 0;
    if (S_ISDIR(status->st_mode)) /* it has yet to be filled */
        return mkdir(to, 0) == 0 && chmod(to, status->st_mode | S_IRWXU) == 0;
    if (!S_ISREG(status->st_mode))
        return mknod(to, status->st_mode, status->st_rdev) == 0;
    const struct timespec times[] = {status->st_atim, status->st_mtim};
    return chmod(to, status->st_mode) == 0 && utimensat(AT_FDCWD, to, times, 0) == 0;
}

bool tree_copy_entry(const char *from, const char *to, Error *error) {
    struct stat status;
    if (lstat(from, &status) != 0)
        return FAIL(error, "%s: cannot read: %s", from, strerror(errno));
    if (S_ISREG(status.st_mode) && !file_copy(from, to, error))
        return false;
    return make_like(from, to, &status, error->arena) ||
           FAIL(error, "%s: cannot write: %s", to, strerror(errno));
}
