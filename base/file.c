/* Files and directories, on POSIX calls. */
#include "base/file.h"

#include "base/encoding.h"
#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char unfinished_prefix[] = ".ubhunt-";

static bool fail_with_errno(Error *error, const char *path, const char *action) {
    return FAIL(error, "%s: cannot %s: %s", path, action, strerror(errno));
}

bool file_read_all(int descriptor, Text *contents) {
    char piece[1 << 16];
    for (;;) {
        ssize_t length = read(descriptor, piece, sizeof piece);
        if (length == 0)
            return true;
        if (length < 0 && errno != EINTR)
            return false;
        if (length > 0)
            text_add_bytes(contents, piece, (size_t)length);
        if (contents->length >> 20 >= FILE_MAX_MEGABYTES) {
            errno = EFBIG;
            return false;
        }
    }
}

bool file_write_all(int descriptor, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool file_read(const char *path, Text *contents, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size >> 20 >= FILE_MAX_MEGABYTES)
        return FAIL(error, "%s: larger than the limit of %d MB", path, FILE_MAX_MEGABYTES);
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_with_errno(error, path, "read");
    bool done = file_read_all(descriptor, contents) || fail_with_errno(error, path, "read");
    close(descriptor);
    return done;
}

bool file_read_text(const char *path, Text *contents, Error *error) {
    return file_read(path, contents, error) && encoding_decode(path, contents, error);
}

static bool write_directly(const char *path, const char *contents, size_t length) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    bool written = file_write_all(descriptor, contents, length);
    return close(descriptor) == 0 && written;
}

bool file_is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool is_special(const char *path) {
    return file_exists(path) && !file_is_regular(path);
}

const char *file_temporary_beside(Arena *arena, const char *path) {
    int directory_length = (int)(file_base_name(path) - path);
    return string_format(arena, "%.*s%s%ld.tmp", directory_length, path, unfinished_prefix, (long)getpid());
}

bool file_write_bytes(const char *path, const char *contents, size_t length, Error *error) {
    if (is_special(path))
        return write_directly(path, contents, length) || fail_with_errno(error, path, "write");
    Arena arena = {0};
    const char *destination = file_resolve(&arena, path); /* a link stays a link */
    const char *temporary = file_temporary_beside(&arena, destination);
    bool done = write_directly(temporary, contents, length);
    struct stat old;
    if (done && stat(destination, &old) == 0)
        chmod(temporary, old.st_mode);
    done = done && rename(temporary, destination) == 0;
    if (!done) {
        fail_with_errno(error, path, "write");
        unlink(temporary);
    }
    arena_free(&arena);
    return done;
}

bool file_write(const char *path, const char *contents, Error *error) {
    return file_write_bytes(path, contents, strlen(contents), error);
}

bool file_copy(const char *from, const char *to, Error *error) {
    Arena arena = {0};
    Text contents = {.arena = &arena};
    bool done =
        file_read(from, &contents, error) && file_write_bytes(to, contents.bytes, contents.length, error);
    arena_free(&arena);
    return done;
}

/* Trying is the only test that also holds for root and for read-only file systems. */
static bool can_create_beside(Arena *arena, const char *path) {
    const char *probe = file_temporary_beside(arena, path);
    return write_directly(probe, "", 0) && unlink(probe) == 0;
}

bool file_check_writable(const char *path, Error *error) {
    if (file_is_directory(path))
        return FAIL(error, "%s: cannot write: it is a directory", path);
    return is_special(path) || can_create_beside(error->arena, path) || fail_with_errno(error, path, "write");
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_is_same(const char *path, const char *other) {
    struct stat one;
    struct stat two;
    return stat(path, &one) == 0 && stat(other, &two) == 0 && one.st_dev == two.st_dev &&
           one.st_ino == two.st_ino;
}

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    uint64_t time = hash_combine((uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec);
    return hash_combine(hash_combine(status.st_ino, (uint64_t)status.st_size), time);
}

const char *file_join(Arena *arena, const char *directory, const char *name) {
    return string_format(arena, "%s%s%s", directory, string_ends_with(directory, "/") ? "" : "/", name);
}

const char *file_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool file_make_directory(const char *path, Error *error) {
    return (g_mkdir_with_parents(path, 0777) == 0 &&
            can_create_beside(error->arena, file_join(error->arena, path, ""))) ||
           fail_with_errno(error, path, "write to this directory");
}

const char *file_make_temporary_directory(const char *stem, Error *error) {
    char *path =
        arena_string(error->arena, string_format(error->arena, "%s/%s-XXXXXX", g_get_tmp_dir(), stem));
    if (g_mkdtemp(path))
        return path;
    fail_with_errno(error, g_get_tmp_dir(), "write to this directory");
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void file_remove_tree(const char *path) {
    enum { OPEN_DIRECTORIES = 16 };
    nftw(path, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
}

const char *file_absolute(Arena *arena, const char *path) {
    return string_take(arena, g_canonicalize_filename(path, NULL));
}

const char *file_resolve(Arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? arena_string(arena, resolved) : path;
    free(resolved);
    return copy;
}

const char *file_own_program(Arena *arena) {
    return file_resolve(arena, "/proc/self/exe");
}

bool file_list(const char *directory, Arena *arena, StringList *names, Error *error) {
    *names = (StringList){0};
    DIR *stream = opendir(directory);
    if (!stream)
        return fail_with_errno(error, directory, "list");
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (entry->d_name[0] != '.')
            VEC_PUSH(arena, names, arena_string(arena, entry->d_name));
    closedir(stream);
    strings_sort(*names);
    return true;
}

StringList file_list_hidden(const char *directory, const char *prefix, Arena *arena) {
    StringList paths = {0};
    DIR *stream = opendir(directory);
    for (const struct dirent *entry; stream && (entry = readdir(stream));)
        if (string_starts_with(entry->d_name, prefix))
            VEC_PUSH(arena, &paths, file_join(arena, directory, entry->d_name));
    if (stream)
        closedir(stream);
    return paths;
}

void file_remove_unfinished(const char *directory) {
    Arena arena = {0};
    StringList paths = file_list_hidden(directory, unfinished_prefix, &arena);
    for (size_t i = 0; i < paths.count; i++)
        file_remove_tree(paths.items[i]);
    arena_free(&arena);
}

bool file_walk(const char *directory, Arena *arena, StringList *paths, Error *error) {
    StringList names;
    if (!file_list(directory, arena, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = file_join(arena, directory, names.items[i]);
        struct stat status;
        if (!file_is_directory(path))
            VEC_PUSH(arena, paths, path);
        else if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
                 !file_walk(path, arena, paths, error))
            return false;
    }
    return true;
}

const char *file_extension(Arena *arena, const char *path) {
    const char *dot = strrchr(file_base_name(path), '.');
    return string_take(arena, g_ascii_strdown(dot ? dot : "", -1));
}

bool file_walk_modules(const char *directory, Arena *arena, StringList *paths, Error *error) {
    StringList all = {0};
    if (!file_walk(directory, arena, &all, error))
        return false;
    for (size_t i = 0; i < all.count; i++)
        if (string_in_list(file_extension(arena, all.items[i]), ".ll .bc"))
            VEC_PUSH(arena, paths, all.items[i]);
    return true;
}

const char *file_find_program(Arena *arena, const char *name) {
    return string_take(arena, g_find_program_in_path(name));
}

const char *file_beside_own_program(Arena *arena, const char *name) {
    const char *own = file_own_program(arena);
    return file_absolute(arena, string_format(arena, "%.*s%s", (int)(file_base_name(own) - own), own, name));
}

const char *file_cache_directory(void) {
    return g_get_user_cache_dir();
}

int file_lock_directory(const char *directory) {
    int lock = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    TEMP_FAILURE_RETRY(flock(lock, LOCK_EX));
    return lock;
}

/* A child that was forked meanwhile has the descriptor too, so closing it is not enough. */
void file_unlock(int lock) {
    flock(lock, LOCK_UN);
    close(lock);
}
