/* LLVM prints such a list on one line, and each entry of it as `{ i32 65535, ptr @function, ptr @data }`. */
#include "compiler/run/constructors.h"

#include <stdlib.h>

enum { USUAL_PRIORITY = 65535 };

/* An entry goes with its data, if the linker may drop that. */
static void add_entries(Text *text, const char *module, const char *line, const char *section) {
    static const char before_entry[] = "} { i32 ";
    static const char before_field[] = ", ptr ";
    Arena *arena = text->arena;
    for (const char *at = line; (at = strstr(at, before_entry)); at++) {
        unsigned long priority = strtoul(at + strlen(before_entry), NULL, 10);
        const char *function = strstr(at, before_field);
        const char *data = function ? strstr(function + 1, before_field) : NULL;
        const char *end = data ? strstr(data, " }") : NULL;
        if (!end)
            return;
        function += strlen(before_field);
        const char *name = data + strlen(before_field) + 1;
        const char *group = string_format(arena, "$%.*s", (int)(end - name), name);
        text_printf(text, "@ubhunt%s.%td = internal global ptr %.*s, section \"%s%s\"", section, at - line,
                    (int)(data - function), function, section,
                    priority == USUAL_PRIORITY ? "" : string_format(arena, ".%05lu", priority));
        if (name[-1] == '@' && strstr(module, string_format(arena, "%s = comdat", group)))
            text_printf(text, ", comdat(%s)", group);
        text_add_char(text, '\n');
    }
}

static const char *into_section(const char *module, const char *list, const char *section, Arena *arena) {
    const char *start = strstr(module, string_format(arena, "@llvm.%s = appending ", list));
    if (!start)
        return module;
    const char *line = string_first_line(arena, start);
    Text text = {.arena = arena};
    text_add_bytes(&text, module, (size_t)(start - module));
    add_entries(&text, module, line, section);
    text_add(&text, start + strlen(line));
    return text_string(&text);
}

const char *constructors_into_sections(const char *module, Arena *arena) {
    return into_section(into_section(module, "global_ctors", ".init_array", arena), "global_dtors",
                        ".fini_array", arena);
}
