/* Helpers on top of jansson. */
#include "base/json.h"

#include "base/file.h"

#include <stdlib.h>

void json_put_string(json_t *object, const char *key, const char *value, Arena *arena) {
    json_object_set_new(object, key, value ? json_string(string_to_utf8(arena, value)) : json_null());
}

const char *json_get_string(const json_t *object, const char *key, Arena *arena) {
    return arena_string(arena, json_string_value(json_object_get(object, key)));
}

uint64_t json_get_number(const json_t *object, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

json_t *json_of_strings(StringList strings, Arena *arena) {
    json_t *array = json_array();
    for (size_t i = 0; i < strings.count; i++)
        json_array_append_new(array, json_string(string_to_utf8(arena, strings.items[i])));
    return array;
}

StringList json_get_strings(const json_t *object, const char *key, Arena *arena) {
    StringList strings = {0};
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            VEC_PUSH(arena, &strings, arena_string(arena, json_string_value(json_array_get(array, i))));
    return strings;
}

json_t *json_member(json_t *object, const char *key) {
    if (!json_is_object(json_object_get(object, key)))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

void json_put_number(json_t *object, const char *key, uint64_t number) {
    json_object_set_new(object, key, json_integer((json_int_t)number));
}

void json_sort(json_t *object, const char *key) {
    char *sorted = json_dumps(json_member(object, key), JSON_SORT_KEYS | JSON_REAL_PRECISION(9));
    json_object_set_new(object, key, json_loads(sorted, 0, NULL));
    free(sorted);
}

const char *json_take_text(json_t *value, size_t flags, Arena *arena) {
    char *dumped = json_dumps(value, flags | JSON_REAL_PRECISION(9));
    const char *text = string_format(arena, "%s\n", dumped ? dumped : "null");
    free(dumped);
    json_decref(value);
    return text;
}

json_t *json_read_text(const char *path, const char *text, int format, Error *error) {
    json_error_t complaint;
    json_t *object = json_loads(text, 0, &complaint);
    json_int_t found = json_integer_value(json_object_get(object, "format"));
    if (!object)
        error_format(error, "%s:%d: %s", path, complaint.line, complaint.text);
    else if (found < 1)
        error_format(error, "%s: not one of ubhunt's files: it has no \"format\"", path);
    else if (json_knows_format(path, found, format, error))
        return object;
    json_decref(object);
    return NULL;
}

bool json_knows_format(const char *path, int64_t found, int format, Error *error) {
    if (found <= format)
        return true;
    error_format(error, "%s: it has format %lld, from a later ubhunt; this one reads up to %d", path,
                 (long long)found, format);
    error->needs_later_release = true;
    return false;
}

json_t *json_read_file(const char *path, int format, Error *error) {
    Text contents = {.arena = error->arena};
    return file_read_text(path, &contents, error)
               ? json_read_text(path, text_string(&contents), format, error)
               : NULL;
}
