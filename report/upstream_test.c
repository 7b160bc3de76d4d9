/* The precommit test that LLVM's contributor guide asks for. It records what `opt` prints today, in the check
 * lines that version 5 of LLVM's update_test_checks.py writes, so that a fix shows as a change to them. */
#include "report/bug.h"

#include "base/hash.h"
#include "base/map.h"
#include "compiler/pipeline/passes.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/setup/run_line.h"
#include "ir/edit.h"
#include "ir/print.h"
#include "report/directives.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* Writes the checks of one module. */
typedef struct {
    Text text;
    StringList lines;           /* of the function in hand */
    Map locals, globals;        /* the variables that have been defined, by the hash of what they stand for */
    VEC(const char *) metadata; /* the names that nodes of metadata got, by their number */
} Checks;

/* A variable is defined where it first appears, and only named after that. */
static void add_variable(Checks *checks, Map *defined, const char *name, const char *definition) {
    uint64_t key = hash_string(name);
    text_printf(&checks->text, "[[%s%s%s]]", name, map_get(defined, key) ? "" : ":",
                map_get(defined, key) ? "" : definition);
    map_put(defined, checks->text.arena, key, checks);
}

/* As in LLVM's own script, %1 gets TMP1. So a value that is called %tmp1 must get something else. */
static const char *variable_for(const char *name, size_t length, const char *if_numbered, Arena *arena) {
    Text variable = text_of(arena, strspn(name, "0123456789") >= length ? if_numbered : "");
    size_t stem = strlen(if_numbered);
    if (length > stem && strncasecmp(name, if_numbered, stem) == 0 &&
        stem + strspn(name + stem, "0123456789") >= length)
        text_add(&variable, "NAMED_");
    for (size_t i = 0; i < length; i++) {
        if (!i && *name == '.')
            text_add(&variable, "DOT");
        else
            text_add_char(&variable,
                          isalnum((unsigned char)name[i]) ? (char)toupper((unsigned char)name[i]) : '_');
    }
    bool is_keyword =
        directives_lit_takes(text_string(&variable)) || string_ends_with(text_string(&variable), "CHECK");
    text_add(&variable, is_keyword ? "_" : ""); /* a colon follows where it is defined */
    return text_string(&variable);
}

/* The script would give the blocks %1 and %bb1 one variable. Only then does ours differ. */
static const char *variable_for_block(const Checks *checks, const char *name, size_t length) {
    Arena *arena = checks->text.arena;
    if (strspn(name, "0123456789") < length)
        return variable_for(name, length, "TMP", arena);
    const char *twin = string_format(arena, "bb%.*s:", (int)length, name);
    bool clashes = false;
    for (size_t i = 0; i < checks->lines.count; i++)
        clashes |= string_starts_with(checks->lines.items[i], twin);
    return string_format(arena, "BB%s%.*s", clashes ? "_" : "", (int)length, name);
}

static bool is_label_at(const char *line, const char *at) {
    size_t length = 1 + strspn(at + 1, IR_NAME_CHARACTERS);
    return (at - line >= 6 && string_starts_with(at - 6, "label ")) ||
           (strstr(line, " = phi ") && string_starts_with(at + length, " ]"));
}

/* Returns how much of the line was a variable, which may be nothing. */
static size_t add_metadata(Checks *checks, const char *at) {
    static const char *const kinds[][2] = {
        {"!range !", "RNG"}, {"!llvm.loop !", "LOOP"}, {"!prof !", "PROF"}, {"!tbaa !", "TBAA"}};
    Arena *arena = checks->text.arena;
    size_t kind = 1 + strspn(at + 1, IR_NAME_CHARACTERS);
    size_t digits = string_starts_with(at + kind, " !") ? strspn(at + kind + 2, "0123456789") : 0;
    if (!digits)
        return 0;
    const char *prefix = "META";
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        prefix = string_starts_with(at, kinds[i][0]) ? kinds[i][1] : prefix;
    size_t number = strtoul(at + kind + 2, NULL, 10);
    while (checks->metadata.count <= number)
        VEC_PUSH(arena, &checks->metadata, NULL);
    if (!checks->metadata.items[number])
        checks->metadata.items[number] = string_format(arena, "%s%zu", prefix, number);
    text_add_bytes(&checks->text, at, kind + 1);
    add_variable(checks, &checks->globals, checks->metadata.items[number], "![0-9]+");
    return kind + 2 + digits;
}

static void add_generalised(Checks *checks, const char *line) {
    Arena *arena = checks->text.arena;
    for (const char *at = line; *at && !string_starts_with(at + strspn(at, " "), ";");) {
        size_t length = strchr("%#", *at) ? strspn(at + 1, IR_NAME_CHARACTERS) : 0;
        size_t metadata = *at == '!' ? add_metadata(checks, at) : 0;
        if (length && *at == '#') {
            text_add_char(&checks->text, '#');
            add_variable(checks, &checks->globals, variable_for(at + 1, length, "ATTR", arena), "[0-9]+");
        } else if (length) {
            bool is_label = is_label_at(line, at);
            text_add(&checks->text, is_label ? "%" : "");
            add_variable(checks, &checks->locals,
                         is_label ? variable_for_block(checks, at + 1, length)
                                  : variable_for(at + 1, length, "TMP", arena),
                         is_label ? ".*" : "%.*");
        } else if (!metadata) {
            text_add_char(&checks->text, *at);
        }
        at += metadata ? metadata : 1 + length;
    }
    text_add_char(&checks->text, '\n');
}

static bool is_mentioned(StringList lines, const char *label, size_t length) {
    for (size_t i = 0; i < lines.count; i++)
        for (const char *at = lines.items[i]; *lines.items[i] == ' ' && (at = strchr(at, '%')); at++)
            if (strspn(at + 1, IR_NAME_CHARACTERS) == length && strncmp(at + 1, label, length) == 0)
                return true;
    return false;
}

/* An empty line comes before each label but the first, so that check is not for the next line. The script
 * respells a leading dot only after a %, so it does not tie such a label to its uses. */
static void add_label(Checks *checks, StringList lines, size_t index) {
    const char *label = lines.items[index];
    size_t length = strcspn(label, ":");
    bool is_used = *label != '.' && is_mentioned(lines, label, length);
    label = *label == '.' ? string_format(checks->text.arena, "_%s", label + 1) : label;
    text_add(&checks->text, index == 1 ? "; CHECK-NEXT:  " : "; CHECK:       ");
    add_variable(checks, &checks->locals, variable_for_block(checks, label, length), is_used ? ".*" : ".*:");
    text_add(&checks->text, is_used ? ":\n" : "\n");
}

static void add_function_checks(Checks *checks, StringList lines) {
    const char *parameters = strchr(strchr(lines.items[0], '@'), '(') + 1;
    bool has_variables = strpbrk(parameters, "%#!");
    checks->lines = lines;
    map_clear(&checks->locals);
    text_printf(&checks->text, "; CHECK-LABEL: %.*s%s", (int)(parameters - lines.items[0]), lines.items[0],
                has_variables ? "\n; CHECK-SAME: " : "");
    add_generalised(checks, parameters);
    for (size_t i = 1; i < lines.count; i++) {
        if (*lines.items[i] != ' ') {
            add_label(checks, lines, i);
            continue;
        }
        text_add(&checks->text, "; CHECK-NEXT:  ");
        add_generalised(checks, lines.items[i]);
    }
    text_add(&checks->text, ";\n");
}

/* The nodes that the functions use, and those that these use in turn. */
static void add_metadata_checks(Checks *checks, StringList output) {
    Arena *arena = checks->text.arena;
    bool any = false;
    for (size_t i = 0; i < output.count; i++) {
        const char *line = output.items[i];
        size_t number =
            *line == '!' && isdigit((unsigned char)line[1]) ? strtoul(line + 1, NULL, 10) : SIZE_MAX;
        if (number >= checks->metadata.count || !checks->metadata.items[number])
            continue;
        text_add(&checks->text, any ? "; CHECK: " : ";.\n; CHECK: ");
        any = true;
        for (char *at = (char *)line; *at;) {
            if (*at != '!' || !isdigit((unsigned char)at[1])) {
                text_add_char(&checks->text, *at++);
                continue;
            }
            number = strtoul(at + 1, &at, 10);
            while (checks->metadata.count <= number)
                VEC_PUSH(arena, &checks->metadata, NULL);
            if (!checks->metadata.items[number])
                checks->metadata.items[number] = string_format(arena, "META%zu", number);
            add_variable(checks, &checks->globals, checks->metadata.items[number], "![0-9]+");
        }
        text_add_char(&checks->text, '\n');
    }
    text_add(&checks->text, any ? ";.\n" : "");
}

/* The module, with the checks of each function after its first line. */
static void add_module(Checks *checks, const char *module, const char *output, const char *remarks) {
    Arena *arena = checks->text.arena;
    for (const char *line = module; *line; line += strcspn(line, "\n") + (strchr(line, '\n') != NULL)) {
        const char *name = string_starts_with(line, "define ") ? strchr(line, '@') : NULL;
        text_add(&checks->text, name ? remarks : "");
        size_t indent = strspn(line, " "); /* the script gives a switch's cases no more than the rest */
        text_printf(&checks->text, "%s%s\n", indent ? "  " : "", string_first_line(arena, line + indent));
        StringList lines = name ? lit_lines_of_function(output, string_before(arena, name + 1, "("), arena)
                                : (StringList){0};
        if (lines.count)
            add_function_checks(checks, lines);
        remarks = name ? "" : remarks;
    }
    add_metadata_checks(checks, string_split(arena, output, "\n"));
}

/* "fneg_of_fmul_ninf". */
static const char *meaningful_name(const Bug *bug, Arena *arena) {
    const char *words = string_format(arena, "%s %s", operations_in_words(bug->finding.subject.ir, arena),
                                      ir_flags_in_words(bug->cause.needs.flags, arena));
    StringList parts = string_split(arena, words, " .,");
    Text name = {.arena = arena};
    for (size_t i = 0; i < parts.count; i++)
        if (strcmp(parts.items[i], "and") != 0 || i % 2 == 0)
            text_printf(&name, "%s%s", i ? "_" : "", parts.items[i]);
    /* One word alone, such as "add", would read as the operation itself. */
    return string_format(arena, "%s%s", text_string(&name), parts.count == 1 ? "_regression" : "");
}

const char *bug_renamed_module(const Bug *bug, Arena *arena) {
    if (!bug->finding.subject.ir)
        return directives_remove(bug->finding.subject.module, arena);
    IrCase *copy = ir_copy(bug->smaller_step ? bug->smaller_step : bug->finding.subject.ir, arena);
    ir_entry(copy)->name = meaningful_name(bug, arena);
    return directives_remove(ir_print(copy, bug->finding.release, arena), arena);
}

const char *bug_upstream_test(const Bug *bug, Arena *arena) {
    Optimizer program = optimizer_as_program(bug->optimizer);
    Text module = text_view(bug_renamed_module(bug, arena));
    const Pipeline *pipeline = bug->finding.pipeline;
    OptResult result = {.status = OPT_CRASHED};
    /* LLVM's tests let instcombine insist on a fixpoint wherever it reaches one. */
    if (bug->finding.kind == FAILURE_MISCOMPILE &&
        pipeline_equal(pipeline, pipeline_named("instcombine", program.release, arena)))
        result =
            optimizer_run_text(&program, pipeline_parse("instcombine", arena), &module, TIMEOUT_FULL, arena);
    if (result.status == OPT_DONE)
        pipeline = pipeline_parse("instcombine", arena);
    else if (bug->finding.kind == FAILURE_MISCOMPILE)
        result = optimizer_run_text(&program, pipeline, &module, TIMEOUT_FULL, arena);

    Checks checks = {.text = {.arena = arena}};
    if (result.status == OPT_DONE)
        text_add(
            &checks.text,
            "; NOTE: Assertions have been autogenerated by utils/update_test_checks.py UTC_ARGS: --version 5\n");
    const char *run_line = run_line_print(bug->optimizer, pipeline, arena);
    text_printf(&checks.text, "%.*s< %%s | FileCheck %%s\n\n", (int)(strlen(run_line) - strlen("%s")),
                run_line);
    bool has_target = program.config.triple || (bug->finding.subject.ir && *bug->finding.subject.ir->triple);
    text_printf(
        &checks.text, "; This test belongs in %s%s.\n\n", opt_tool.test_directory(pipeline, bug->pass, arena),
        has_target && passes_need_target(pipeline->passes) ? ", below the directory of its target" : "");
    Text remarks = text_of(
        arena, result.status == OPT_DONE
                   ? "; FIXME: This is a miscompilation.\n"
                   : "; FIXME: opt does not get through this. Once it does, run update_test_checks.py.\n");
    lit_add_comment(&remarks, bug_title_without_tag(bug));
    add_module(&checks, text_string(&module), text_string(&result.output), text_string(&remarks));
    return text_string(&checks.text);
}
