/* The optimizer is run on an empty module, and its complaints or its listing are read. */
#include "compiler/setup/inquiry.h"

#include "compiler/setup/arguments.h"
#include "compiler/setup/settle.h"

/* LLVM only warns of a CPU or a feature that it does not know, and may crash later. */
static bool check_warnings(const Optimizer *optimizer, const Pipeline *pipeline, const char *log,
                           Error *error) {
    const char *cpu = pipeline->llc.cpu ? pipeline->llc.cpu : optimizer->config.cpu;
    if (strstr(log, "is not a recognized processor"))
        return FAIL(error, "LLVM %s knows no CPU '%s' for this triple", optimizer->version, cpu ? cpu : "?");
    return !pipeline->llc.features || !strstr(log, "is not a recognized feature") ||
           FAIL(error, "LLVM %s: %s", optimizer->version, string_first_line(error->arena, log));
}

bool pipeline_check(Optimizer *optimizer, const Pipeline *pipeline, Error *error) {
    Arena *arena = error->arena;
    if (pipeline->options.count && pipeline_objection(pipeline, arena))
        return FAIL(error, "%s; give it with --opt-arg", pipeline_objection(pipeline, arena));
    Text trivial = settle_empty_module(optimizer, !pipeline->tool->writes_ir, arena);
    OptResult result = optimizer_run_text(optimizer, pipeline, &trivial, TIMEOUT_FULL, arena);
    const char *program = optimizer_program(optimizer, pipeline->tool);
    if (!check_warnings(optimizer, pipeline, result.log, error))
        return false;
    if (!pipeline->tool->writes_ir &&
        (module_is_bitcode(&result.output) || strstr(text_string(&result.output), "define void @f")))
        return FAIL(error, "%s: not an llc: it writes IR", program);
    /* LLVM also refuses some pipelines and options with a fatal error, which is then no bug. */
    const char *fatal = result.status == OPT_CRASHED ? strstr(result.log, "LLVM ERROR: ") : NULL;
    if (fatal && strstr(result.log, "plugin"))
        return FAIL(error, "LLVM %s cannot load a plugin: %s", optimizer->version,
                    string_first_line(arena, fatal));
    if (fatal)
        return FAIL(error, "LLVM %s cannot run '%s': %s", optimizer->version, pipeline->text,
                    string_first_line(arena, fatal + strlen("LLVM ERROR: ")));
    if (result.status != OPT_REJECTED)
        return true;
    const char *own_name = string_format(arena, "%s: ", program);
    const char *cause = result.detail + (string_starts_with(result.detail, own_name) ? strlen(own_name) : 0);
    return FAIL(error, "LLVM %s cannot run '%s': %s", optimizer->version, pipeline->text, cause);
}

/* Only a program will say what default<O2> stands for, and which adaptors a pass needs. */
static const char *expand(const Optimizer *optimizer, const char *passes, Arena *arena) {
    Optimizer program = optimizer_with_argument(optimizer, "-print-pipeline-passes", arena);
    program = optimizer_with_argument(&program, "-disable-output", arena);
    Text module = settle_empty_module(optimizer, false, arena);
    OptResult result =
        optimizer_run_text(&program, pipeline_parse(passes, arena), &module, TIMEOUT_FULL, arena);
    const char *expanded = string_first_line(arena, text_string(&result.output));
    return result.status == OPT_DONE && *expanded && *expanded != ';' ? expanded : passes;
}

/* Older releases print some passes under names that they do not read back, such as "SROAPass". */
static bool does_something(const char *pass) {
    return *pass >= 'a' && !string_starts_with(pass, "verify") && !string_starts_with(pass, "print");
}

StringList pipeline_split(Optimizer *optimizer, const Pipeline *pipeline, Arena *arena) {
    StringList passes = {0};
    StringList adaptors = {0};
    const char *rest = pipeline->passes;
    if (strpbrk(rest, ",(") || pipeline_has_level(pipeline))
        rest = expand(optimizer, rest, arena);
    while (*rest) {
        const char *name = string_before(arena, rest, ",()");
        rest += strlen(name);
        if (*rest == '(') {
            VEC_PUSH(arena, &adaptors, name);
        } else if (does_something(name)) {
            for (size_t i = adaptors.count; i--;)
                name = string_format(arena, "%s(%s)", adaptors.items[i], name);
            VEC_PUSH(arena, &passes, name);
        }
        adaptors.count -= *rest == ')' && adaptors.count;
        rest += *rest != '\0';
    }
    return passes;
}
