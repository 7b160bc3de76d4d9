/* A lit suite that needs nothing of ours: each bug's test, and a configuration that finds `opt` and
 * FileCheck. Where ubcheck is installed, the tests ask that too. */
#include "base/file.h"
#include "report/directives.h"
#include "report/store.h"

#include <stdlib.h>

static const char first_line[] = "# Written by ubcorpus export, format 1.\n";

extern const char export_configuration[]; /* export.cfg.py */

/* Only an empty directory, or an earlier export, is written to. */
static bool is_ours(const char *directory, const char *marker, Error *error) {
    StringList names;
    Text old = {.arena = error->arena};
    return file_list(directory, error->arena, &names, error) &&
           (!names.count ||
            (file_read(marker, &old, error) && string_starts_with(text_string(&old), first_line)) ||
            FAIL(error, "%s: it holds other files; name an empty directory, or an earlier export",
                 directory));
}

/* The test is skipped up to the newest of the earlier releases that could not run it. */
static void add_requirement(Text *file, const BugRecord *record) {
    for (size_t i = record->releases.count; i--;) {
        Sighting seen = record->releases.items[i];
        if (seen.presence == PRESENCE_UNSUPPORTED && strverscmp(seen.version, record->version) < 0) {
            text_printf(file, "; REQUIRES: llvm-%lu-or-later\n", 1 + strtoul(seen.version, NULL, 10));
            return;
        }
    }
}

/* With no other options, ubcheck runs the passes of the file's RUN line. */
static void add_question_to_oracle(Text *file, const BugRecord *record) {
    if (record->kind == FAILURE_MISCOMPILE)
        text_printf(file, "\n; RUN: %%ubcheck%s %%s\n",
                    record->needs_undef == ANSWER_NO ? " --disable-undef-input" : "");
}

bool store_export(const char *directory, BugRecords records, const TestOutcome *expected, Error *error) {
    static const char *const marks[] = {
        [TEST_PASSES] = "", [TEST_FAILS] = "; XFAIL: *\n", [TEST_FAILS_WITH_UBCHECK] = "; XFAIL: ubcheck\n"};
    Arena *arena = error->arena;
    const char *marker = file_join(arena, directory, "lit.cfg.py");
    if (!file_make_directory(directory, error) || !is_ours(directory, marker, error) ||
        !file_write(marker, string_format(arena, "%s%s", first_line, export_configuration), error))
        return false;
    for (size_t i = 0; i < records.count; i++) {
        const BugRecord *record = &records.items[i];
        Text test;
        if (!store_read_file(record, "test.ll", &test, error))
            return false;
        Text file = {.arena = arena};
        add_requirement(&file, record);
        text_printf(&file, "%s%s", marks[expected[i]], directives_confine(text_string(&test), arena));
        add_question_to_oracle(&file, record);
        if (!file_write(string_format(arena, "%s/%s.ll", directory, record->id), text_string(&file), error))
            return false;
    }
    return true;
}
