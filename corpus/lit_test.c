/* The regression test: it fails while the bug is there. We do not know what a fixed `opt` will print, so for
 * a miscompilation it rules out the wrong output. */
#include "corpus/bug.h"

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

static const char *wrong_output(const Bug *bug, Arena *arena) {
    const char *name = string_format(arena, "@%s(", ir_entry(bug->finding.source)->name);
    StringList lines = string_split(arena, bug->output, "\n");
    Text pattern = {.arena = arena};
    for (size_t i = 0; i < lines.count && (!pattern.length || lines.items[i][0] != '}'); i++) {
        const char *line = lines.items[i];
        if (!pattern.length && !(string_starts_with(line, "define ") && strstr(line, name)))
            continue;
        text_add(&pattern, pattern.length ? "{{[[:space:]]+}}" : "");
        add_pattern(&pattern, line);
    }
    return text_string(&pattern);
}

const char *bug_lit_test(const Bug *bug, Arena *arena) {
    Text text = {.arena = arena};
    text_printf(&text, "%s | FileCheck %%s\n\n; %s\n",
                bug_run_line(bug->optimizer, bug->finding.pipeline, arena), bug->title);
    if (bug->finding.kind == FAILURE_MISCOMPILE)
        text_printf(&text, "; %s\n\n; CHECK: ModuleID\n; CHECK-NOT: %s\n", bug->explanation.sentence,
                    wrong_output(bug, arena));
    else
        text_printf(&text, "\n; CHECK: define {{.*}}@%s(\n", ir_entry(bug->finding.source)->name);
    text_add(&text, strchr(bug->reduced, '\n'));
    return text_string(&text);
}
