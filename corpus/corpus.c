/* A bug's ID comes from its signature, so the same bug has the same directory in every campaign. */
#include "corpus/corpus.h"

#include "base/file.h"
#include "corpus/json.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static const char *text_under(const json_t *object, const char *key, Arena *arena) {
    const char *value = json_get_string(object, key, arena);
    return value ? value : "";
}

static int compare_records(const void *one, const void *other) {
    const BugRecord *first = one;
    const BugRecord *second = other;
    int by_undef = (first->needs_undef != ANSWER_NO) - (second->needs_undef != ANSWER_NO);
    int by_kind = (strcmp(first->kind, "miscompile") != 0) - (strcmp(second->kind, "miscompile") != 0);
    if (by_undef || by_kind)
        return by_undef ? by_undef : by_kind;
    return first->instructions != second->instructions
               ? (first->instructions > second->instructions) - (first->instructions < second->instructions)
               : strcmp(first->id, second->id);
}

bool corpus_read(const char *directory, BugRecords *records, Error *error) {
    Arena *arena = error->arena;
    StringList ids;
    *records = (BugRecords){0};
    if (!file_list(directory, arena, &ids, error))
        return false;
    for (size_t i = 0; i < ids.count; i++) {
        const char *path = string_format(arena, "%s/%s/bug.json", directory, ids.items[i]);
        if (!file_exists(path))
            continue;
        json_t *object = json_read_file(path, BUG_FORMAT, error);
        if (!object)
            return false;
        const json_t *needs_undef = json_object_get(object, "needs_undef");
        BugRecord record = {ids.items[i],
                            text_under(object, "title", arena),
                            text_under(object, "kind", arena),
                            text_under(object, "pass", arena),
                            text_under(object, "signature", arena),
                            json_is_true(needs_undef) ? ANSWER_YES : ANSWER_UNDECIDED,
                            json_get_number(object, "hits"),
                            json_get_number(object, "instructions")};
        record.needs_undef = json_is_false(needs_undef) ? ANSWER_NO : record.needs_undef;
        VEC_PUSH(arena, records, record);
        json_decref(object);
    }
    if (records->count)
        qsort(records->items, records->count, sizeof(BugRecord), compare_records);
    return true;
}

static bool count_hit(const char *path, Error *error) {
    json_t *object = json_read_file(path, BUG_FORMAT, error);
    if (!object)
        return false;
    json_object_set_new(object, "hits",
                        json_integer(json_integer_value(json_object_get(object, "hits")) + 1));
    return file_write(path, json_take_text(object, JSON_INDENT(2), error->arena), error);
}

bool corpus_add(const char *directory, const Bug *bug, bool *is_new, Error *error) {
    const char *home = file_join(error->arena, directory, bug->id);
    const char *record = file_join(error->arena, home, "bug.json");
    *is_new = !file_exists(record);
    if (!*is_new)
        return count_hit(record, error);
    const char *draft = file_join(error->arena, directory, ".draft");
    return file_make_directory(draft, error) && bug_write(bug, draft, error) &&
           (rename(draft, home) == 0 || FAIL(error, "%s: cannot write: %s", home, strerror(errno)));
}
