/* Taking over a directory. */
#include "fuzz/store/directory.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/json.h"
#include "fuzz/store/page/page.h"
#include "fuzz/store/queue.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

enum { INCIDENT_FORMAT = 1, INCIDENT_LIMIT = 100, LOCK_ATTEMPTS = 10 };

/* The lock goes with the last process that holds it, however that ends. */
static bool lock_directory(const char *directory, int *lock, Error *error) {
    *lock = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (unsigned attempt = 0; *lock >= 0 && flock(*lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         attempt++) {
        if (attempt == LOCK_ATTEMPTS)
            return FAIL(error, "%s: another campaign is running in this directory", directory);
        clock_sleep(0.05); /* the children of one that was killed take a moment to follow */
    }
    return true;
}

void directory_remove_unfinished(const char *directory, Arena *arena) {
    static const char *const parts[] = {"", "bugs", "queue", "corpus", "incidents", "unconfirmed"};
    const char *bugs = file_join(arena, directory, "bugs");
    StringList ids;
    file_list(bugs, arena, &ids, &(Error){.arena = arena});
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        file_remove_unfinished(file_join(arena, directory, parts[i]));
    for (size_t i = 0; i < ids.count; i++)
        file_remove_unfinished(file_join(arena, bugs, ids.items[i]));
}

bool directory_open(const char *directory, int *lock, Error *error) {
    if (!file_make_directory(directory, error) || !lock_directory(directory, lock, error))
        return false;
    const char *page = file_join(error->arena, directory, "index.html");
    if (page_kind(directory, error->arena) == PAGE_OF_USER && !stats_exist(directory, error->arena))
        return FAIL(error, "%s: it is not a campaign's, and would be overwritten; name another directory",
                    page);
    directory_remove_unfinished(directory, error->arena);
    return file_make_directory(file_join(error->arena, directory, "bugs"), error);
}

bool directory_add_incident(const char *directory, const char *why, const Pipeline *pipeline,
                            const char *module, Error *error) {
    Arena *arena = error->arena;
    const char *incidents = file_join(arena, directory, "incidents");
    StringList names;
    if (!file_make_directory(incidents, error) || !file_list(incidents, arena, &names, error))
        return false;
    json_t *header = json_pack("{s:i, s:s}", "format", INCIDENT_FORMAT, "why", why);
    json_put_string(header, "passes", pipeline_text(pipeline), arena);
    const char *text = string_format(arena, "; %s%s", json_take_text(header, JSON_COMPACT, arena), module);
    return names.count >= INCIDENT_LIMIT ||
           file_write(string_format(arena, "%s/%08x.ll", incidents, (unsigned)hash_string(text)), text,
                      error);
}
