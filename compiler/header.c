/* LLVM wants `source_filename` and `target` before all else, so a text is read only up to the first other
 * word. Of two lines for one thing the later counts. */
#include "compiler/header.h"

#include "base/helper.h"
#include "compiler/module_inside.h"

#include <ctype.h>

static const char *after_blanks(const char *at) {
    for (;;) {
        const char *end = string_starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (end)
            at = end + 2;
        else if (*at == ';')
            at += strcspn(at, "\r\n");
        else if (isspace((unsigned char)*at))
            at++;
        else
            return at;
    }
}

/* The word after that one; NULL if `at` is NULL or has something else. */
static const char *after_word(const char *at, const char *word) {
    return at && string_starts_with(at, word) ? after_blanks(at + strlen(word)) : NULL;
}

/* Blanks out each `target` line in `blanked`, a copy of the text, unless that is NULL. */
static ModuleTarget read_header(const char *text, char *blanked, Arena *arena) {
    ModuleTarget target = {"", ""};
    for (const char *start = after_blanks(text);;) {
        const char *triple = after_word(after_word(start, "target"), "triple");
        const char *layout = after_word(after_word(start, "target"), "datalayout");
        const char *of_target = triple ? triple : layout;
        const char *value = after_word(of_target ? of_target : after_word(start, "source_filename"), "=");
        const char *end = value && *value == '"' ? strchr(value + 1, '"') : NULL;
        if (!end)
            return target;
        if (of_target)
            *(triple ? &target.triple : &target.layout) = string_before(arena, value + 1, "\"");
        for (const char *at = start; of_target && blanked && at <= end; at++)
            blanked[at - text] = *at == '\n' ? '\n' : ' ';
        start = after_blanks(end + 1);
    }
}

static void serve_header_of_bitcode(void *state, const Text *request, Text *reply) {
    (void)request;
    Module *module = module_parse("module", state, &(Error){.arena = reply->arena});
    if (module)
        text_printf(reply, "target triple = \"%s\" target datalayout = \"%s\"",
                    llvm.GetTarget(module->module), llvm.GetDataLayoutStr(module->module));
    module_free(module);
}

ModuleTarget header_target(const Text *module, Arena *arena) {
    enum { SECONDS = 600, MEGABYTES = 4096 };
    if (!module_is_bitcode(module))
        return read_header(text_string(module), NULL, arena);
    /* LLVM may abort on damaged bitcode. */
    Helper helper = {.function = serve_header_of_bitcode, .state = (void *)module, .megabytes = MEGABYTES};
    ProcessResult answer = {0};
    if (helper_send(&helper, &(Text){0}, SECONDS, &(Error){.arena = arena}))
        helper_receive(&helper, arena, &answer);
    helper_stop(&helper);
    return read_header(text_string(&answer.output), NULL, arena);
}

const char *header_triple(const Text *module, Arena *arena) {
    const char *triple = header_target(module, arena).triple;
    return *triple ? triple : NULL;
}

Text header_with_target(const Text *module, ModuleTarget target, Arena *arena) {
    Text text = *module;
    if (module_is_bitcode(module)) {
        Module *parsed = module_parse("module", module, &(Error){.arena = arena});
        if (!parsed)
            return text;
        text = text_view(module_print(parsed, arena));
        module_free(parsed);
    }
    Text result = {.arena = arena};
    if (*target.layout)
        text_printf(&result, "target datalayout = \"%s\" ", target.layout);
    if (*target.triple)
        text_printf(&result, "target triple = \"%s\" ", target.triple);
    size_t added = result.length;
    text_add_bytes(&result, text.bytes, text.length);
    read_header(text_string(&text), result.bytes + added, arena);
    return result;
}
