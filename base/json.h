/* What our JSON files and lines have in common, on top of jansson. */
#pragma once

#include "base/error.h"

#include <jansson.h>

/* NULL becomes null. Bytes that are not UTF-8, as a file's name may have, are replaced. */
void json_put_string(json_t *object, const char *key, const char *value, Arena *arena);
/* A copy of the string under `key`, or NULL. */
const char *json_get_string(const json_t *object, const char *key, Arena *arena);
/* The integer under `key`, or 0. */
uint64_t json_get_number(const json_t *object, const char *key);
void json_put_number(json_t *object, const char *key, uint64_t number);
StringList json_get_strings(const json_t *object, const char *key, Arena *arena);
json_t *json_of_strings(StringList strings, Arena *arena);
/* The object under `key`, which is made if there is none. */
json_t *json_member(json_t *object, const char *key);
/* Sorts the keys of the object under `key`. */
void json_sort(json_t *object, const char *key);

/* The text of the value, with a final newline. Releases the value. */
const char *json_take_text(json_t *value, size_t flags, Arena *arena);
/* Reads an object, and refuses one whose "format" is later than `format`. The caller releases it. */
json_t *json_read_file(const char *path, int format, Error *error);
/* The same, for text that came from that file. */
json_t *json_read_text(const char *path, const char *text, int format, Error *error);
/* False, with an error, if the format that was `found` is later than `format`. */
bool json_knows_format(const char *path, int64_t found, int format, Error *error);
