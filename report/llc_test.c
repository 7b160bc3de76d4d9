/* The tests of a bug in a back end. The regression test rules out the wrong code that was seen, and the
 * precommit test records it, as LLVM's update_llc_test_checks.py does. */
#include "compiler/pipeline/llc.h"
#include "compiler/setup/run_line.h"
#include "oracle/native/execute.h"
#include "report/bug.h"
#include "report/directives.h"

static const char *with_single_spaces(const char *line, Arena *arena) {
    Text text = {.arena = arena};
    StringList words = string_split(arena, line, " \t");
    for (size_t i = 0; i < words.count; i++)
        text_printf(&text, "%s%s", i || strchr(" \t", *line) ? " " : "", words.items[i]);
    return text_string(&text);
}

StringList llc_lines_of_function(const char *assembly, const char *name, Arena *arena) {
    StringList all = string_split(arena, assembly, "\n");
    StringList lines = {0};
    const char *label = string_format(arena, "%s:", name);
    size_t first = 0;
    while (first < all.count && !string_starts_with(all.items[first], label))
        first++;
    for (size_t i = first + 1; i < all.count && !string_starts_with(all.items[i], ".Lfunc_end"); i++) {
        const char *line = with_single_spaces(all.items[i], arena);
        if (*line && !strstr(line, ".cfi_startproc"))
            VEC_PUSH(arena, &lines, line);
    }
    return lines;
}

static void add_literally(Text *text, const char *line, size_t length) {
    for (size_t i = 0; i < length; i++)
        text_printf(text, strchr("{[", line[i]) && line[i + 1] == line[i] ? "{{[%c]}}" : "%c", line[i]);
}

static bool is_comment(const char *line) {
    return strchr("#/", line[*line == ' ']) != NULL;
}

/* CHECK-NOT takes one pattern, so the instructions are joined. Comments may be anything. */
static void add_joined(Text *text, StringList lines) {
    for (size_t i = 0, written = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + (*lines.items[i] == ' ');
        const char *comment = strstr(line, " # ") ? strstr(line, " # ") : strstr(line, " // ");
        if (is_comment(line))
            continue;
        text_add(text, written++ ? "{{.*([[:space:]]+[#/].*)*[[:space:]]+}}" : "");
        add_literally(text, line, comment ? (size_t)(comment - line) : strlen(line));
    }
}

static StringList functions_in(const char *module, Arena *arena) {
    StringList names = {0};
    StringList lines = string_split(arena, module, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *name = string_starts_with(lines.items[i], "define ") ? strchr(lines.items[i], '@') : NULL;
        if (name)
            VEC_PUSH(arena, &names, string_before(arena, name + 1, "("));
    }
    return names;
}

/* Empty unless the bug is wrong code. */
static const char *wrong_assembly(const Bug *bug, const char *module, Arena *arena) {
    if (bug->finding.kind != FAILURE_MISCOMPILE)
        return "";
    Optimizer program = optimizer_as_program(bug->optimizer);
    Text text = text_view(module);
    OptResult result = optimizer_run_text(&program, bug->finding.pipeline, &text, TIMEOUT_FULL, arena);
    return text_string(&result.output);
}

/* A fault that may be the caller's is mended by a change to either side, so both are ruled out together. */
const char *bug_llc_lit_test(const Bug *bug, Arena *arena) {
    Text text = lit_test_heading(bug, arena);
    const char *module = bug->description.may_be_of_caller ? bug->description.execution->program
                                                           : strchr(bug->reduced, '\n') + 1;
    StringList names = functions_in(module, arena);
    const char *name = names.count && !bug->finding.pipeline->llc.emits_object ? names.items[0] : "";
    text_printf(&text, *name ? "\n; CHECK: %s:\n" : "\n; CHECK: {{.}}%s\n", name);
    const char *assembly = wrong_assembly(bug, module, arena);
    StringList lines = llc_lines_of_function(assembly, name, arena);
    text_add(&text, lines.count ? "; CHECK-NOT: " : "");
    add_joined(&text, lines);
    if (lines.count && bug->description.may_be_of_caller) {
        text_add(&text, "{{(.|[[:space:]])*}}");
        add_joined(&text, llc_lines_of_function(assembly, "main", arena));
    }
    text_printf(&text, "%s\n%s", lines.count ? "\n" : "", directives_remove(module, arena));
    return text_string(&text);
}

/* Hides the number before the first `base` in the line, with its sign or without. */
static const char *without_offset(const char *line, const char *base, const char *characters,
                                  const char *replacement, Arena *arena) {
    const char *end = strstr(line, base);
    const char *start = end;
    while (start && start > line && strchr(characters, start[-1]))
        start--;
    return start == end
               ? line
               : string_format(arena, "%.*s%s%s", (int)(start - line), line, replacement, end + strlen(base));
}

static bool has_shuffle_comment(const char *line, const char *comment) {
    return *line == ' ' && comment && comment != line && strstr(comment, " = ") &&
           (string_starts_with(comment + 3, "mem ") ||
            (strchr("xyz", comment[3]) && string_starts_with(comment + 4, "mm")));
}

/* For x86 the script hides what a change of layout would disturb. */
static const char *scrubbed_for_x86(const char *line, Arena *arena) {
    const char *comment = strstr(line, " # ");
    if (has_shuffle_comment(line, comment))
        return string_format(arena, "%.*s {{.*#+}} %s", (int)(1 + strcspn(line + 1, " ")), line, comment + 3);
    if (string_ends_with(line, "Spill") || string_ends_with(line, "Reload")) {
        line = without_offset(line, "(%rsp)", "-0123456789", "{{[-0-9]+}}(%r{{[sb]}}p)", arena);
        line = without_offset(line, "(%rbp)", "-0123456789", "{{[-0-9]+}}(%r{{[sb]}}p)", arena);
    }
    line = without_offset(line, "(%rsp)", "0123456789", "{{[0-9]+}}(%rsp)", arena);
    const char *constant = strstr(line, ".LCPI");
    if (constant)
        return string_format(arena, "%.*s{{\\.?LCPI[0-9]+_[0-9]+}}%s", (int)(constant - line), line,
                             constant + strspn(constant, ".LCPI0123456789_"));
    return line;
}

static void add_checks(Text *text, const char *name, StringList lines, bool is_x86) {
    text_printf(text, "; CHECK-LABEL: %s:\n", name);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = is_x86 ? scrubbed_for_x86(lines.items[i], text->arena) : lines.items[i];
        text_printf(text, "; %s%s%s\n", i ? "CHECK-NEXT:  " : "CHECK:       ", *line == ' ' ? " " : "", line);
    }
}

const char *bug_llc_upstream_test(const Bug *bug, Arena *arena) {
    const Pipeline *pipeline = bug->finding.pipeline;
    const char *module = bug->description.may_be_of_caller
                             ? directives_remove(bug->description.execution->program, arena)
                             : bug_renamed_module(bug, arena);
    const char *assembly = wrong_assembly(bug, module, arena);
    Text text = text_of(
        arena,
        *assembly
            ? "; NOTE: Assertions have been autogenerated by utils/update_llc_test_checks.py UTC_ARGS: --version 5\n"
            : "");
    text_printf(&text, "%s | FileCheck %%s\n\n; This test belongs in %s.\n\n",
                run_line_print(bug->optimizer, pipeline, arena),
                llc_tool.test_directory(pipeline, bug->pass, arena));
    text_add(&text,
             *assembly
                 ? "; FIXME: This is a miscompilation.\n"
                 : "; FIXME: llc does not get through this. Once it does, run update_llc_test_checks.py.\n");
    lit_add_comment(&text, bug_title_without_tag(bug));
    for (const char *at = module; *at; at += strcspn(at, "\n") + (strchr(at, '\n') != NULL)) {
        const char *line = string_first_line(arena, at);
        StringList defined = functions_in(line, arena);
        text_printf(&text, "%s\n", line);
        if (defined.count && *assembly)
            add_checks(&text, defined.items[0], llc_lines_of_function(assembly, defined.items[0], arena),
                       strcmp(target_directory(pipeline->llc.triple, arena), "X86") == 0);
    }
    return text_string(&text);
}
