/* The part of a report that shows the bug from C. */
#include "report/bug.h"
#include "report/prose.h"

void report_add_c_program(Text *text, const CProgram *program, size_t most_lines) {
    text_printf(text, "It shows from C. With clang %s%s, ", program->version,
                *program->options ? string_format(text->arena, " and `%s`", program->options) : "");
    if (!program->right)
        text_printf(text, "compiling `repro.c` at `-O%u` crashes.", program->level);
    else if (program->is_right_unoptimized)
        text_printf(text, "`repro.c` %s at `-O0`, but %s at `-O%u`.", program->right, program->wrong,
                    program->level);
    else
        text_printf(text, "`repro.c` %s at `-O%u`%s. A correct build %s.", program->wrong, program->level,
                    program->level ? ", and is wrong at `-O0` too" : "", program->right);
    if (program->right)
        text_add(text, program->has_address_check
                           ? " AddressSanitizer and UndefinedBehaviorSanitizer find nothing in it."
                           : " UndefinedBehaviorSanitizer finds nothing in it.");
    text_add(
        text,
        program->is_cured
            ? " Forcing one branch in LLVM mends both it and `reduced.ll`, so it is likely the same bug.\n\n"
            : "\n\n");
    if (markdown_count_lines(program->source) <= most_lines)
        markdown_add_code(text, "c", program->source, SIZE_MAX);
}

const char *bug_report_with_c_program(const char *report, const CProgram *program, Arena *arena) {
    enum { MOST_LINES = 60, LINES_AROUND = 10 };
    size_t used = markdown_count_lines(report) + LINES_AROUND;
    size_t room = used < REPORT_MOST_LINES ? REPORT_MOST_LINES - used : 0;
    static const char heading[] = "## Impact\n\n";
    const char *found = strstr(report, heading);
    const char *rest = found ? found + strlen(heading) : report + strlen(report);
    Text text = {.arena = arena};
    text_add_bytes(&text, report, (size_t)(rest - report));
    report_add_c_program(&text, program, room < MOST_LINES ? room : MOST_LINES);
    const char *end = strstr(rest, "\n\n");
    text_add(&text, end && string_starts_with(rest, REPORT_C_NOT_TRIED) ? end + strlen("\n\n") : rest);
    return text_string(&text);
}
