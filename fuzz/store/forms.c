/* forms.json, which lets a campaign that is resumed know its forms. */
#include "base/file.h"
#include "base/json.h"
#include "fuzz/store/directory.h"

#include <inttypes.h>
#include <stdlib.h>

bool forms_read(Known *known, const char *directory, Error *error) {
    const char *path = file_join(error->arena, directory, "forms.json");
    if (!file_exists(path))
        return true;
    json_t *object = json_read_file(path, FORMS_FORMAT, error);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(object, "forms"), key, value) {
        const char *id = json_string_value(json_array_get(value, 0));
        const KnownBug *bug = id ? known_bug(known, id) : NULL;
        if (!bug)
            continue;
        KnownForm *form = known_add_form(known, strtoull(key, NULL, 16));
        known_set_bug(known, form, bug);
        form->count = (uint64_t)json_integer_value(json_array_get(value, 1));
    }
    json_decref(object);
    return object != NULL;
}

bool forms_write(const Known *known, const char *directory, Error *error) {
    json_t *forms = json_object();
    for (const KnownForm *form = known->forms; form < known->forms + KNOWN_FORMS; form++) {
        uint32_t bug = form->bug;
        if (bug)
            json_object_set_new(forms, string_format(error->arena, "%016" PRIx64, (uint64_t)form->key),
                                json_pack("[s, I]", string_to_utf8(error->arena, known->bugs[bug - 1].id),
                                          (json_int_t)form->count));
    }
    json_t *object = json_pack("{s:i, s:o}", "format", FORMS_FORMAT, "forms", forms);
    return file_write(file_join(error->arena, directory, "forms.json"),
                      json_take_text(object, JSON_COMPACT, error->arena), error);
}
