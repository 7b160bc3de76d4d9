/* A campaign can go on without any one of its figures, caches, queued failures or entries. So such a file is
 * set aside if it cannot be read. One from a later ubhunt is not damaged, and stops the campaign. */
#include "fuzz/store/directory.h"
#include "fuzz/store/page/page.h"

#include "base/file.h"
#include "base/json.h"
#include "fuzz/store/entry.h"
#include "fuzz/store/queue.h"

#include <errno.h>
#include <stdio.h>

typedef struct {
    const char *path, *why;
} Damage;
typedef VEC(Damage) Damages;

static bool reads_as_json(const char *path, int format, Error *error) {
    json_t *object = json_read_file(path, format, error);
    json_decref(object);
    return object != NULL;
}

static bool reads_as_item(const char *path, Error *error) {
    return queue_read(path, &(QueueItem){0}, error);
}

static bool reads_as_entry(const char *path, Error *error) {
    Text file = {.arena = error->arena};
    return file_read(path, &file, error) &&
           json_knows_format(path, entry_header(text_string(&file), error->arena).format, ENTRY_FORMAT,
                             error);
}

static bool note_damage(Damages *found, const char *path, const Error *why, Error *error) {
    if (why->needs_later_release)
        return FAIL(error, "%s", why->message);
    VEC_PUSH(error->arena, found,
             (Damage){arena_string(error->arena, path), arena_string(error->arena, why->message)});
    return true;
}

static bool inspect_folder(const char *folder, bool (*reads)(const char *, Error *), Damages *found,
                           Error *error) {
    StringList names = {0};
    bool fine = !file_is_directory(folder) || file_list(folder, error->arena, &names, error);
    Arena scratch = {0};
    for (size_t i = 0; fine && i < names.count; i++, arena_reset(&scratch)) {
        const char *path = file_join(&scratch, folder, names.items[i]);
        Error why = {.arena = &scratch};
        bool is_read = file_is_regular(path) ? reads(path, &why) : FAIL(&why, "%s: not a regular file", path);
        fine = is_read || note_damage(found, path, &why, error);
    }
    arena_free(&scratch);
    return fine;
}

static bool inspect(const char *directory, Damages *found, Error *error) {
    static const struct {
        const char *name;
        int format;
    } files[] = {{"stats.json", STATS_FORMAT},
                 {"history.json", HISTORY_FORMAT},
                 {"forms.json", FORMS_FORMAT},
                 {"varied.json", VARIED_FORMAT}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = file_join(error->arena, directory, files[i].name);
        Error why = {.arena = error->arena};
        if (file_exists(path) && !reads_as_json(path, files[i].format, &why) &&
            !note_damage(found, path, &why, error))
            return false;
    }
    return inspect_folder(file_join(error->arena, directory, "queue"), reads_as_item, found, error) &&
           inspect_folder(file_join(error->arena, directory, "corpus"), reads_as_entry, found, error);
}

bool damage_check_formats(const char *directory, Error *error) {
    return inspect(directory, &(Damages){0}, error);
}

static bool set_aside(const char *directory, Damage damage, StringList *notes, Error *error) {
    const char *folder = file_join(error->arena, directory, "damaged");
    const char *plain = file_join(error->arena, folder, file_base_name(damage.path));
    const char *place = plain;
    for (unsigned number = 2; file_exists(place); number++)
        place = string_format(error->arena, "%s.%u", plain, number);
    if (!file_make_directory(folder, error))
        return false;
    VEC_PUSH(error->arena, notes,
             string_format(error->arena, "%s; it is set aside as %s", damage.why, place));
    return rename(damage.path, place) == 0 ||
           FAIL(error, "%s: cannot move it: %s", damage.path, strerror(errno));
}

bool damage_set_aside(const char *directory, StringList *notes, Error *error) {
    Arena *arena = error->arena;
    Damages found = {0};
    /* The files of a directory that was never a campaign's are someone else's. */
    bool has_page = page_kind(directory, arena) == PAGE_OF_CAMPAIGN;
    bool is_ours = has_page || file_exists(file_join(arena, directory, "queue"));
    if (!inspect(directory, &found, error))
        return false;
    if (found.count && !is_ours)
        return FAIL(error, "%s", found.items[0].why);
    for (size_t i = 0; i < found.count; i++)
        if (!set_aside(directory, found.items[i], notes, error))
            return false;
    if (stats_exist(directory, arena) || !has_page)
        return true;
    const char *history = file_join(arena, directory, "history.json");
    VEC_PUSH(arena, notes,
             string_format(arena,
                           "%s has no stats.json, so its figures start again from 0; its bugs are kept",
                           directory));
    return !file_exists(history) ||
           set_aside(directory,
                     (Damage){history, string_format(arena, "%s plots the figures that are lost", history)},
                     notes, error);
}
