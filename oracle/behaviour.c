/* Runs a whole program on the interpreter, and compares two runs. The program gets no arguments and no input.
 */
#include "oracle/behaviour.h"

#include "base/hash.h"
#include "compiler/module.h"

enum { MOST_OUTPUT = 1 << 24, STEP_FACTOR = 20, SPARE_STEPS = 1000000, LONGEST_QUOTE = 100 };

static void keep_output(void *state, int descriptor, const char *bytes, size_t length) {
    (void)descriptor;
    if (((Text *)state)->length < MOST_OUTPUT)
        text_add_bytes(state, bytes, length);
}

static IrCase *import(const char *module, Error *error) {
    Text text = text_view(module);
    Module *parsed = module_parse("program", &text, error);
    IrCase *program = parsed && module_verify(parsed, &text, error)
                          ? module_import_program(parsed, error->arena, error)
                          : NULL;
    module_free(parsed);
    return program;
}

static ProgramBehaviour observe(IrCase *program, ProgramOptions options, const Error *import_error) {
    static const char *name = "program";
    Arena *arena = import_error->arena;
    ProgramBehaviour behaviour = {{PROGRAM_UNSUPPORTED, .why = import_error->message},
                                  .output = {.arena = arena}};
    options.arguments = (StringList){&name, 1, 1};
    options.megabytes = PROGRAM_DEFAULT_MEGABYTES;
    options.write = keep_output;
    options.state = &behaviour.output;
    if (program)
        behaviour.run = interpreter_run(program, &options, arena);
    return behaviour;
}

bool behaviour_has_main(const char *module) {
    return module && strstr(module, " @main(");
}

const ProgramBehaviour *behaviour_of_source(BehaviourCache *cache, const char *module, unsigned release,
                                            uint64_t most_steps) {
    uint64_t hash = hash_combine(hash_string(module), release);
    if (cache->hash == hash)
        return &cache->behaviour;
    arena_reset(&cache->arena);
    Error error = {.arena = &cache->arena};
    IrCase *program = import(module, &error);
    ProgramOptions options = {.release = release, .steps = most_steps};
    cache->hash = hash;
    cache->behaviour = observe(program, options, &error);
    if (cache->behaviour.run.end <= PROGRAM_ABORTED) {
        options.seed = 1;
        ProgramBehaviour again = observe(program, options, &error);
        cache->behaviour.is_repeatable = behaviours_equal(&cache->behaviour, &again);
    }
    return &cache->behaviour;
}

bool behaviour_is_definite(const ProgramBehaviour *source) {
    return source->run.end <= PROGRAM_ABORTED && source->is_repeatable;
}

ProgramBehaviour behaviour_of_target(const ProgramBehaviour *source, const char *module, unsigned release,
                                     Arena *arena) {
    Error error = {.arena = arena};
    IrCase *program = import(module, &error);
    return observe(program,
                   (ProgramOptions){.release = release,
                                    .steps = (STEP_FACTOR * source->run.steps) + SPARE_STEPS,
                                    .ignores_aliasing = true,
                                    .is_shallow = source->run.steps < PROGRAM_MOST_DEPTH / 2},
                   &error);
}

bool behaviours_equal(const ProgramBehaviour *one, const ProgramBehaviour *other) {
    return one->run.end == other->run.end && one->run.code == other->run.code &&
           one->output.length == other->output.length &&
           memcmp(text_string(&one->output), text_string(&other->output), one->output.length) == 0;
}

static const char *describe_end(const ProgramRun *run, Arena *arena) {
    if (run->end == PROGRAM_EXITED)
        return string_format(arena, "exits with code %d", run->code);
    if (run->end == PROGRAM_UNDEFINED && string_starts_with(run->why, "SIG")) /* it was compiled */
        return string_format(arena, "ends with %s", run->why);
    if (run->end == PROGRAM_UNDEFINED)
        return string_format(arena, "has undefined behaviour (%s)", run->why);
    return run->end == PROGRAM_ABORTED ? "aborts" : "runs on and on";
}

static const char *quote_line(const Text *output, size_t start, Arena *arena) {
    const char *line = string_first_line(arena, text_string(output) + start);
    return start < output->length ? string_format(arena, "`%.*s`", LONGEST_QUOTE, line) : "nothing more";
}

const char *behaviour_describe_change(const ProgramBehaviour *source, const ProgramBehaviour *target,
                                      Arena *arena) {
    size_t same = 0;
    size_t line_start = 0;
    for (; same < source->output.length && same < target->output.length &&
           source->output.bytes[same] == target->output.bytes[same];
         same++)
        line_start = source->output.bytes[same] == '\n' ? same + 1 : line_start;
    if (same < target->output.length || (same < source->output.length && source->run.end == target->run.end))
        return string_to_utf8(
            arena, string_format(arena, "The program prints %s, but once it is optimized it prints %s.",
                                 quote_line(&source->output, line_start, arena),
                                 quote_line(&target->output, line_start, arena)));
    return string_format(arena, "The program %s, but once it is optimized it %s.",
                         describe_end(&source->run, arena), describe_end(&target->run, arena));
}
