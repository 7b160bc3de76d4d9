/* The regression test: it fails while the bug is there. We do not know what a fixed `opt` will print, so for
 * a miscompilation it rules out the wrong output. */
#include "compiler/run/run_line.h"
#include "report/bug.h"

/* A line of output as a FileCheck pattern. Comments and attribute groups may be anything. */
static void add_pattern(Text *pattern, const char *line) {
    line += strspn(line, " ");
    size_t length = strcspn(line, ";#");
    bool is_cut = line[length];
    while (length && line[length - 1] == ' ')
        length--;
    for (size_t i = 0; i < length; i++) {
        if (line[i] == '{' || line[i] == '[')
            text_printf(pattern, "{{[%c]}}", line[i]);
        else
            text_add_char(pattern, line[i]);
    }
    text_add(pattern, is_cut ? "{{.*}}" : "");
}

/* The lines of the entry, from its signature to the last before the closing brace. */
static StringList lines_of_entry(const char *module, const char *label, Arena *arena) {
    StringList lines = string_split(arena, module, "\n");
    StringList entry = {0};
    for (size_t i = 0; i < lines.count && (!entry.count || lines.items[i][0] != '}'); i++)
        if (entry.count || (string_starts_with(lines.items[i], "define ") && strstr(lines.items[i], label)))
            VEC_PUSH(arena, &entry, lines.items[i]);
    return entry;
}

/* CHECK-NOT takes one pattern, so the lines are joined. A label would pass over the result's attributes, so
 * there is none if the optimizer has changed those. */
static void rule_out_wrong_output(Text *text, const Bug *bug) {
    const IrFunction *source = ir_entry(bug->finding.subject.ir);
    const char *label = string_format(text->arena, "@%s(", source->name);
    StringList lines = lines_of_entry(text_string(&bug->finding.result.output), label, text->arena);
    bool labelled =
        lines.count && ir_attributes_equal(&source->result_attributes,
                                           &ir_entry(bug->finding.result.target)->result_attributes);
    if (labelled) {
        lines.items[0] = strstr(lines.items[0], label) + strlen(label);
        text_printf(text, "; CHECK-LABEL: %s\n; CHECK-NOT: ", label);
    } else {
        text_add(text, "; CHECK: ModuleID\n; CHECK-NOT: ");
    }
    for (size_t i = 0; i < lines.count; i++) {
        text_add(text, i ? "{{[[:space:]]+}}" : "");
        add_pattern(text, lines.items[i]);
    }
    text_add(text, "\n");
}

/* lit and FileCheck must find no directive in it. */
static void add_comment(Text *text, const char *comment) {
    text_add(text, "; ");
    for (; *comment; comment++)
        text_printf(text, *comment == ':' && comment[-1] >= 'A' && comment[-1] <= 'Z' ? " %c" : "%c",
                    *comment);
    text_add_char(text, '\n');
}

const char *bug_lit_test(const Bug *bug, Arena *arena) {
    Text text = {.arena = arena};
    text_printf(&text, "%s | FileCheck %%s\n\n",
                run_line_print(bug->optimizer, bug->finding.pipeline, arena));
    add_comment(&text, bug->title);
    if (bug->description.summary)
        add_comment(&text, bug->description.summary);
    text_add_char(&text, '\n');
    if (bug->description.pair)
        rule_out_wrong_output(&text, bug);
    else if (bug->finding.subject.ir)
        text_printf(&text, "; CHECK-LABEL: @%s(\n", ir_entry(bug->finding.subject.ir)->name);
    else
        text_add(&text, "; CHECK: ModuleID\n");
    text_add(&text, strchr(bug->reduced, '\n'));
    return text_string(&text);
}
