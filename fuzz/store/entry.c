/* Writing and reading entries. */
#include "fuzz/store/entry.h"

#include "base/hash.h"
#include "base/json.h"
#include "compiler/cases.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/arguments.h"
#include "compiler/setup/run_line.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "ir/verify.h"

#include <ctype.h>
#include <inttypes.h>

const char *entry_print(const IrCase *subject, unsigned release, const EntryHeader *header, Arena *arena) {
    json_t *features = json_array();
    for (unsigned i = 0; i < header->feature_count; i++)
        json_array_append_new(features, json_integer(header->features[i]));
    json_t *object = json_pack("{s:i, s:o}", "format", ENTRY_FORMAT, "features", features);
    json_put_string(object, "passes", header->pipeline->passes, arena);
    StringList options = header->pipeline->options;
    if (options.count)
        json_object_set_new(object, "options", json_of_strings(options, arena));
    return string_format(
        arena, "%s\n; %s%s",
        run_line_print(&(Optimizer){header->target, .program = "opt"}, header->pipeline, arena),
        json_take_text(object, JSON_COMPACT, arena), ir_print(subject, release, arena));
}

EntryHeader entry_header(const char *text, Arena *arena) {
    const char *line = strchr(text, '\n');
    json_t *object = line && string_starts_with(line, "\n; {")
                         ? json_loads(line + strlen("\n; "), JSON_DISABLE_EOF_CHECK, NULL)
                         : NULL;
    const char *passes = json_get_string(object, "passes", arena);
    StringList options = json_get_strings(object, "options", arena);
    EntryHeader header = {passes ? pipeline_of_passes(passes, options, arena) : NULL,
                          .format = json_integer_value(json_object_get(object, "format"))};
    header.pipeline = options.count && header.pipeline && pipeline_objection(header.pipeline, arena)
                          ? NULL
                          : header.pipeline;
    const json_t *features = json_object_get(object, "features");
    for (; header.feature_count < ENTRY_FEATURES && header.feature_count < json_array_size(features);
         header.feature_count++)
        header.features[header.feature_count] =
            (uint32_t)json_integer_value(json_array_get(features, header.feature_count));
    json_decref(object);
    return header;
}

bool entry_prepare(IrCase *subject, unsigned release, Error *error) {
    ir_entry(subject)->name = "f";
    ir_entry(subject)->internal = false;
    for (size_t i = 1; i < subject->functions.count; i++)
        if (strcmp(subject->functions.items[i]->name, "f") == 0)
            subject->functions.items[i]->name = "f.callee";
    for (size_t i = 0; i < subject->globals.count; i++)
        if (strcmp(subject->globals.items[i].name, "f") == 0)
            subject->globals.items[i].name = "f.global";
    ir_forget_names(subject);
    ir_tidy(subject, IR_DROP_UNUSED);
    return ir_verify(subject, release, error);
}

IrCase *entry_case(const Text *text, unsigned release, Arena *arena) {
    Error error = {.arena = arena};
    IrCases cases = cases_read_own(text, READ_FIRST_FUNCTION, arena);
    IrCase *subject = cases.count ? cases.items[0] : NULL;
    /* Tidying needs a sound graph, and what libFuzzer is handed may be anything. */
    return subject && ir_verify(subject, IR_NEWEST_RELEASE, &error) && entry_prepare(subject, release, &error)
               ? subject
               : NULL;
}

const char *entry_name(const IrCase *subject, const Pipeline *pipeline, const char *text, Arena *arena) {
    const char *pass = pipeline_pass_name(pipeline, arena);
    int length = 0;
    while (length < NAME_BYTES / 2 && (isalnum((unsigned char)pass[length]) || pass[length] == '-'))
        length++;
    const char *hints = ir_entry(subject)->effects.hints;
    uint64_t setting = hash_combine(hash_combine(hash_string(pipeline->text), hash_string(subject->triple)),
                                    hash_string(hints ? hints : ""));
    return string_format(arena, "%.*s-%04x%012" PRIx64 ".ll", length, pass, (uint16_t)setting,
                         hash_string(text) >> 16);
}

const char *entry_name_prefix(const char *name, Arena *arena) {
    size_t own = strlen("0123456789ab.ll");
    return arena_substring(arena, name, strlen(name) > own ? strlen(name) - own : 0);
}

bool entry_is_name(const char *name) {
    const char *digits = strrchr(name, '-');
    size_t length = digits ? strspn(digits + 1, "0123456789abcdef") : 0;
    return length == 2 * sizeof(uint64_t) && strcmp(digits + 1 + length, ".ll") == 0;
}
