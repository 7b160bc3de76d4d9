/* Writing original.ll, reduced.ll and report.md. */
#include "report/user_test_report.h"

#include "base/file.h"
#include "report/prose.h"

enum { MOST_FILE_LINES = 100, MOST_LOG_LINES = 40 };

static const char *markdown_of(const TestReport *report, Arena *arena) {
    const char *log = report->log ? report->log : "";
    const char *error = strstr(log, "LLVM ERROR: ") ? strstr(log, "LLVM ERROR: ") : strstr(log, "Assertion ");
    Text text = text_of(arena, "# ");
    markdown_add_prose(&text, error ? string_first_line(arena, error) : "A reduced test case");
    text_add(&text, "\n\nThis file, `reduced.ll`, shows the failure:\n\n");
    markdown_add_code(&text, "llvm", report->reduced, MOST_FILE_LINES);
    text_add(&text, "This test exits with 0 as long as it does:\n\n");
    markdown_add_code(&text, "sh", string_format(arena, "%s reduced.ll", report->command), SIZE_MAX);
    if (*log) {
        text_add(&text, "It prints:\n\n");
        markdown_add_code(&text, "text", log, MOST_LOG_LINES);
    }
    text_printf(&text, "Reduced with ubreduce %s.\n", UBHUNT_VERSION);
    return string_to_utf8(arena, text_string(&text));
}

bool test_report_write(const TestReport *report, const char *directory, Error *error) {
    Arena *arena = error->arena;
    if (file_exists(file_join(arena, directory, "bug.json")))
        return FAIL(error, "%s: it holds a bug, which this report would spoil; name another directory",
                    directory);
    return file_make_directory(directory, error) &&
           file_write(file_join(arena, directory, "original.ll"), report->original, error) &&
           file_write(file_join(arena, directory, "reduced.ll"), report->reduced, error) &&
           file_write(file_join(arena, directory, "report.md"), markdown_of(report, arena), error);
}
