/* varied.json, which spares a campaign that is resumed the neighbours that it has tried. */
#include "base/file.h"
#include "base/json.h"
#include "fuzz/store/directory.h"

bool varied_read(Varied *varied, const char *directory, Error *error) {
    const char *path = file_join(error->arena, directory, "varied.json");
    if (!file_exists(path))
        return true;
    json_t *object = json_read_file(path, VARIED_FORMAT, error);
    StringList names = json_get_strings(object, "entries", error->arena);
    for (size_t i = 0; i < names.count; i++)
        varied_add(varied, names.items[i]);
    json_decref(object);
    return object != NULL;
}

bool varied_write(const Varied *varied, const char *directory, Error *error) {
    Arena *arena = error->arena;
    StringList entries;
    StringList done = {0};
    if (!file_list(file_join(arena, directory, "corpus"), arena, &entries, error))
        return false;
    for (size_t i = 0; i < entries.count; i++)
        if (varied_has(varied, entries.items[i]))
            VEC_PUSH(arena, &done, entries.items[i]);
    json_t *object =
        json_pack("{s:i, s:o}", "format", VARIED_FORMAT, "entries", json_of_strings(done, arena));
    return file_write(file_join(arena, directory, "varied.json"), json_take_text(object, JSON_COMPACT, arena),
                      error);
}
