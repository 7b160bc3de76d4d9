/* The regression test: it fails while the bug is there. We do not know what a fixed `opt` will print, so for
 * a miscompilation it rules out each wrong output that was seen. */
#include "compiler/setup/run_line.h"
#include "ir/print.h"
#include "report/bug.h"
#include "report/directives.h"

/* A pattern under construction. A value that the test itself names keeps that name, since a right output may
 * differ from a wrong one only in which of those it uses. Any other name may be anything. */
typedef struct {
    Text text;
    const char *source;   /* the module of the test */
    StringList arguments; /* the names of those that have a variable, ARG0 and so on */
} Pattern;

static void add_name(Pattern *pattern, const char *name) {
    for (size_t i = 0; i < pattern->arguments.count; i++) {
        if (strcmp(name, pattern->arguments.items[i]) == 0) {
            text_printf(&pattern->text, "[[ARG%zu]]", i);
            return;
        }
    }
    bool is_given = strspn(name, "0123456789") < strlen(name) &&
                    strstr(pattern->source, string_format(pattern->text.arena, "  %%%s = ", name));
    text_add(&pattern->text, is_given ? name : "{{[-$._[:alnum:]]+}}");
}

/* A release may or may not print a name for the first block. Comments and attribute groups may be
 * anything. */
static void add_line(Pattern *pattern, const char *line, bool is_first) {
    Text *text = &pattern->text;
    bool is_label = *line != ' ' && line[strspn(line, IR_NAME_CHARACTERS)] == ':';
    if (is_label) {
        text_add(text, is_first ? "" : "{{[^ ]+:.*[[:space:]]+}}");
        return;
    }
    line += strspn(line, " ");
    size_t length = strcspn(line, ";#");
    bool is_cut = line[length];
    while (length && line[length - 1] == ' ')
        length--;
    for (size_t i = 0; i < length; i++) {
        size_t name = line[i] == '%' ? strspn(line + i + 1, IR_NAME_CHARACTERS) : 0;
        text_printf(text, line[i] == '{' || line[i] == '[' ? "{{[%c]}}" : "%c", line[i]);
        if (name)
            add_name(pattern, arena_substring(text->arena, line + i + 1, name));
        i += name;
    }
    text_add(text, is_cut ? "{{.*[[:space:]]+}}" : "{{[[:space:]]+}}");
}

StringList lit_lines_of_function(const char *module, const char *name, Arena *arena) {
    const char *label = string_format(arena, "@%s(", name);
    StringList lines = string_split(arena, module, "\n");
    StringList entry = {0};
    for (size_t i = 0; i < lines.count && (!entry.count || lines.items[i][0] != '}'); i++)
        if (entry.count || (string_starts_with(lines.items[i], "define ") && strstr(lines.items[i], label)))
            VEC_PUSH(arena, &entry, lines.items[i]);
    return entry;
}

static StringList names_of_arguments(const char *signature, Arena *arena) {
    StringList names = {0};
    for (const char *at = signature; (at = strchr(at, '%')); at++)
        VEC_PUSH(arena, &names, arena_substring(arena, at + 1, strspn(at + 1, IR_NAME_CHARACTERS)));
    return names;
}

/* CHECK-NOT takes one pattern, so the lines are joined. */
static const char *pattern_of(const Bug *bug, StringList lines, bool with_signature, Arena *arena) {
    Pattern pattern = {.text = {.arena = arena}, .source = bug->reduced};
    if (!lines.count)
        return "";
    if (with_signature) {
        add_line(&pattern, lines.items[0], false);
        text_add(&pattern.text, "{{([^ ]+:[[:space:]]+)?}}");
    } else {
        pattern.arguments = names_of_arguments(lines.items[0], arena);
    }
    for (size_t i = 1; i < lines.count; i++)
        add_line(&pattern, lines.items[i], i == 1);
    return text_string(&pattern.text);
}

/* Is the body alone not enough to tell a wrong output by? */
static bool may_be_wrong_in_signature(const Bug *bug) {
    const IrFunction *source = ir_entry(bug->finding.subject.ir);
    const IrFunction *target = ir_entry(bug->finding.result.target);
    bool differs = !ir_attributes_equal(&source->result_attributes, &target->result_attributes) ||
                   source->effects.marks != target->effects.marks ||
                   source->effects.forbidden != target->effects.forbidden;
    for (IrRef ref = 0; ref < source->argument_count; ref++)
        differs |=
            !ir_attributes_equal(ir_attributes(ir_value(source, ref)), ir_attributes(ir_value(target, ref)));
    return differs;
}

/* Each release that has the bug may print it in a way of its own. */
static void rule_out_wrong_outputs(Text *text, const Bug *bug) {
    const IrFunction *source = ir_entry(bug->finding.subject.ir);
    bool with_signature = may_be_wrong_in_signature(bug);
    if (with_signature)
        text_add(text, "; CHECK: ModuleID\n");
    else
        text_printf(text, "; CHECK-LABEL: @%s(\n", source->name);
    for (unsigned i = 0; !with_signature && i < source->argument_count; i++)
        text_printf(text, "; CHECK-SAME: %%[[ARG%u:[-$._[:alnum:]]+]]\n", i);
    for (size_t i = bug->releases.count; i--;) {
        const Sighting *seen = &bug->releases.items[i];
        StringList lines = seen->presence == PRESENCE_AFFECTED
                               ? lit_lines_of_function(seen->output, source->name, text->arena)
                               : (StringList){0};
        const char *check = lines.count ? string_format(text->arena, "; CHECK-NOT: %s\n",
                                                        pattern_of(bug, lines, with_signature, text->arena))
                                        : "";
        text_add(text, strstr(text_string(text), check) ? "" : check);
    }
}

/* The function that is wrong; or if that is not known, the first that the pass has changed. */
static void rule_out_wrong_function(Text *text, const Bug *bug) {
    const char *output = text_string(&bug->finding.result.output);
    text_add(text, "; CHECK: ModuleID\n");
    for (const char *at = output; (at = strstr(at, "\ndefine ")); at++) {
        const char *name = strchr(at, '@') + 1;
        name = string_before(text->arena, name, "(");
        const char *after =
            pattern_of(bug, lit_lines_of_function(output, name, text->arena), true, text->arena);
        StringList before = lit_lines_of_function(bug->finding.subject.module, name, text->arena);
        if (bug->finding.judge == JUDGE_MODULE
                ? strcmp(name, bug->finding.module.function) == 0
                : !before.count || strcmp(after, pattern_of(bug, before, true, text->arena)) != 0) {
            text_printf(text, "; CHECK-NOT: %s\n", after);
            return;
        }
    }
}

void lit_add_comment(Text *text, const char *comment) {
    StringList lines = string_split(text->arena, comment, "\r\n");
    for (size_t i = 0; i < lines.count; i++)
        text_add(text, directives_remove(string_format(text->arena, "; %s\n", lines.items[i]), text->arena));
}

Text lit_test_heading(const Bug *bug, Arena *arena) {
    Text text = {.arena = arena};
    bool is_read_back = bug->finding.kind == FAILURE_INVALID &&
                        string_starts_with(bug->finding.result.detail, opt_unreadable_output);
    text_printf(&text, "%s%s | FileCheck %%s\n\n",
                run_line_print(bug->optimizer, bug->finding.pipeline, arena),
                is_read_back ? " | opt -S -passes=verify" : "");
    lit_add_comment(&text, bug->title);
    if (bug->description.summary)
        lit_add_comment(&text, bug->description.summary);
    return text;
}

const char *bug_lit_test(const Bug *bug, Arena *arena) {
    Text text = lit_test_heading(bug, arena);
    text_add_char(&text, '\n');
    if (bug->description.pair)
        rule_out_wrong_outputs(&text, bug);
    else if (bug->finding.kind == FAILURE_MISCOMPILE)
        rule_out_wrong_function(&text, bug);
    else if (bug->finding.subject.ir)
        text_printf(&text, "; CHECK-LABEL: @%s(\n", ir_entry(bug->finding.subject.ir)->name);
    else
        text_add(&text, "; CHECK: ModuleID\n");
    text_add(&text, directives_remove(strchr(bug->reduced, '\n'), arena));
    return text_string(&text);
}
