/* A pipeline is a list of `name<parameters>(nested pipeline)`, in which parameters hold no commas or
 * brackets. */
#include "compiler/run/pipeline.h"
#include "compiler/run/arguments.h"
#include "compiler/run/llc.h"
#include "compiler/run/settle.h"

static const char before_options[] = " with ";

const char *pipeline_passes(const char *pipeline, Arena *arena) {
    const char *end = pipeline_is_llc(pipeline) ? NULL : strstr(pipeline, before_options);
    return end ? arena_substring(arena, pipeline, (size_t)(end - pipeline)) : pipeline;
}

StringList pipeline_options(const char *pipeline, Arena *arena) {
    const char *end = pipeline_is_llc(pipeline) ? NULL : strstr(pipeline, before_options);
    return string_split(arena, end ? end + strlen(before_options) : "", " ");
}

const char *pipeline_with_options(const char *passes, StringList options, Arena *arena) {
    Text text = text_of(arena, passes);
    for (size_t i = 0; i < options.count; i++)
        text_printf(&text, "%s%s", i ? " " : before_options, options.items[i]);
    return text_string(&text);
}

static void add_instcombine(Text *text, const char *parameters, unsigned release) {
    StringList given = string_split(text->arena, parameters, "<;>");
    StringList kept = {0};
    bool decided = false;
    for (size_t i = 0; i < given.count; i++) {
        bool of_fixpoint = string_ends_with(given.items[i], "verify-fixpoint");
        decided |= of_fixpoint;
        if (!of_fixpoint || release >= IR_SINCE_FIXPOINT_CHECK)
            VEC_PUSH(text->arena, &kept, given.items[i]);
    }
    if (!decided && release >= IR_SINCE_FIXPOINT_CHECK)
        VEC_PUSH(text->arena, &kept, "no-verify-fixpoint");
    text_add(text, "instcombine");
    for (size_t i = 0; i < kept.count; i++)
        text_printf(text, "%c%s%s", i ? ';' : '<', kept.items[i], i + 1 == kept.count ? ">" : "");
}

const char *pipeline_normalise(const char *pipeline, unsigned release, Arena *arena) {
    if (pipeline_is_llc(pipeline))
        return pipeline;
    Text text = {.arena = arena};
    StringList options = pipeline_options(pipeline, arena);
    for (pipeline = pipeline_passes(pipeline, arena); *pipeline;) {
        pipeline += strspn(pipeline, " ");
        const char *pass = string_before(arena, pipeline, ",()");
        if (string_in_list(pass + (*pass == '-'), "O0 O1 O2 O3 Os Oz"))
            text_printf(&text, "default<%s>", pass + (*pass == '-'));
        else if (strcmp(pass, "instcombine") == 0 || string_starts_with(pass, "instcombine<"))
            add_instcombine(&text, pass + strlen("instcombine"), release);
        else
            text_add(&text, pass);
        pipeline += strlen(pass);
        if (*pipeline)
            text_add_char(&text, *pipeline++);
    }
    return pipeline_with_options(text_string(&text), options, arena);
}

double pipeline_slowness(const char *pipeline) {
    return pipeline_is_llc(pipeline) ? 4 : 1;
}

bool pipeline_check(Optimizer *optimizer, const char *pipeline, Error *error) {
    if (pipeline_options(pipeline, error->arena).count && pipeline_objection(pipeline, error->arena))
        return FAIL(error, "%s; give it with --opt-arg", pipeline_objection(pipeline, error->arena));
    Text trivial = settle_empty_module(optimizer, pipeline_is_llc(pipeline), error->arena);
    OptResult result = optimizer_run_text(optimizer, pipeline, &trivial, TIMEOUT_FULL, error->arena);
    if (strstr(result.log, "is not a recognized processor")) /* LLVM only warns, and may crash later */
        return FAIL(error, "LLVM %s knows no CPU '%s' for this triple", optimizer->version,
                    pipeline_is_llc(pipeline) ? llc_options(pipeline, error->arena).cpu
                    : optimizer->config.cpu   ? optimizer->config.cpu
                                              : "?");
    if (pipeline_is_llc(pipeline) && strstr(result.log, "is not a recognized feature"))
        return FAIL(error, "LLVM %s: %s", optimizer->version, string_first_line(error->arena, result.log));
    if (pipeline_is_llc(pipeline) &&
        (module_is_bitcode(&result.output) || strstr(text_string(&result.output), "define void @f")))
        return FAIL(error, "%s: not an llc: it writes IR", optimizer->llc);
    if (result.status == OPT_CRASHED && strstr(result.log, "LLVM ERROR: ") && strstr(result.log, "plugin"))
        return FAIL(error, "LLVM %s cannot load a plugin: %s", optimizer->version,
                    string_first_line(error->arena, strstr(result.log, "LLVM ERROR: ")));
    if (result.status != OPT_REJECTED)
        return true;
    const char *own_name =
        string_format(error->arena, "%s: ", optimizer_command(optimizer, pipeline, error->arena).items[0]);
    const char *cause = result.detail + (string_starts_with(result.detail, own_name) ? strlen(own_name) : 0);
    return FAIL(error, "LLVM %s cannot run '%s': %s", optimizer->version, pipeline, cause);
}

/* Only a real `opt` will say what default<O2> stands for, and which adaptors a pass needs. */
static const char *expand(const Optimizer *optimizer, const char *pipeline, Arena *arena) {
    Optimizer program = optimizer_with_argument(optimizer, "-print-pipeline-passes", arena);
    program = optimizer_with_argument(&program, "-disable-output", arena);
    Text module = settle_empty_module(optimizer, false, arena);
    OptResult result = optimizer_run_text(&program, pipeline, &module, TIMEOUT_FULL, arena);
    const char *expanded = string_first_line(arena, text_string(&result.output));
    return result.status == OPT_DONE && *expanded && *expanded != ';' ? expanded : pipeline;
}

/* Older releases print some passes under names that they do not read back, such as "SROAPass". */
static bool does_something(const char *pass) {
    return *pass >= 'a' && !string_starts_with(pass, "verify") && !string_starts_with(pass, "print");
}

StringList pipeline_split(Optimizer *optimizer, const char *pipeline, Arena *arena) {
    StringList passes = {0};
    StringList adaptors = {0};
    pipeline = pipeline_passes(pipeline, arena);
    if (strpbrk(pipeline, ",(") || strstr(pipeline, "<O"))
        pipeline = expand(optimizer, pipeline, arena);
    while (*pipeline) {
        const char *name = string_before(arena, pipeline, ",()");
        pipeline += strlen(name);
        if (*pipeline == '(') {
            VEC_PUSH(arena, &adaptors, name);
        } else if (does_something(name)) {
            for (size_t i = adaptors.count; i--;)
                name = string_format(arena, "%s(%s)", adaptors.items[i], name);
            VEC_PUSH(arena, &passes, name);
        }
        adaptors.count -= *pipeline == ')' && adaptors.count;
        pipeline += *pipeline != '\0';
    }
    return passes;
}

/* Neighbours share their adaptors, so that each function still goes through them all before the next does. */
const char *pipeline_join(const char *const *passes, size_t count, Arena *arena) {
    Text text = {.arena = arena};
    StringList open = {0};
    for (size_t i = 0; i <= count; i++) {
        StringList path = i < count ? string_split(arena, passes[i], "()") : (StringList){0};
        size_t shared = 0;
        while (shared + 1 < open.count && shared + 1 < path.count &&
               strcmp(open.items[shared], path.items[shared]) == 0)
            shared++;
        for (size_t depth = shared + 1; depth < open.count; depth++)
            text_add_char(&text, ')');
        for (size_t depth = shared; depth < path.count; depth++)
            text_printf(&text, "%s%s%s", i && depth == shared ? "," : "", path.items[depth],
                        depth + 1 < path.count ? "(" : "");
        open = path;
    }
    return count ? text_string(&text) : "verify";
}

const char *pipeline_innermost(const char *pass, Arena *arena) {
    pass = pipeline_passes(pass, arena);
    while (pass[strcspn(pass, ",()")] == '(')
        pass = strchr(pass, '(') + 1;
    return string_before(arena, pass, ",)");
}

const char *pipeline_pass_name(const char *pass, Arena *arena) {
    if (pipeline_is_llc(pass))
        return llc_pass_name(pass, arena);
    pass = pipeline_innermost(pass, arena);
    return strstr(pass, "<O") && !string_starts_with(pass, "loop-") ? pass : string_before(arena, pass, "<");
}
