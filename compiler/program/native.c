/* An object is named by a hash of its bytes, so code that comes out the same is neither linked nor run again.
 */
#include "compiler/program/native.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "compiler/program/intrinsics.h"
#include "compiler/run/executable.h"

#include <inttypes.h>
#include <unistd.h>

bool native_open(NativeProgram *program, const ProgramSources *sources, Optimizer *optimizer,
                 LlcOptions options, const char *directory, Error *error) {
    Arena *arena = error->arena;
    const Target *target = target_of(options.triple, arena);
    if (!target)
        return FAIL(error, "code for %s cannot be run here", options.triple);
    *program = (NativeProgram){sources,
                               optimizer,
                               target,
                               {0, options.triple, options.cpu, .features = options.features},
                               .directory = file_absolute(arena, directory),
                               .runs = ARENA_NEW(arena, Map, 1),
                               .plain_objects = ARENA_NEW(arena, Map, 1),
                               .arena = arena};
    if (!sandbox_check(error))
        return false;
    return !sources->compiler || target_is_emulated(target, arena) ||
           front_end_link_command(sources, executable_find_linker(optimizer, arena), program->directory,
                                  &program->link, error);
}

/* Even a build without optimization inlines some functions, and splits coroutines. */
static const char *lowered(const NativeProgram *program, const char *module, Arena *arena) {
    if (!strstr(module, "alwaysinline") && !strstr(module, "@llvm.coro."))
        return module;
    Text text = text_view(module);
    OptResult result =
        optimizer_run_text(program->optimizer, pipeline_named("O0", program->optimizer->release, arena),
                           &text, TIMEOUT_FULL, arena);
    return result.status == OPT_DONE ? text_string(&result.output) : module;
}

static char *write_object(const NativeProgram *program, const char *module, Optimizer *optimizer,
                          LlcOptions options, Error *error) {
    Text object;
    if (!executable_compile(optimizer, options, module, &object, error))
        return NULL;
    Text path = {.arena = program->arena};
    text_printf(&path, "%s/%016" PRIx64 ".o", program->directory, hash_bytes(0, object.bytes, object.length));
    return file_exists(path.bytes) || file_write_bytes(path.bytes, object.bytes, object.length, error)
               ? path.bytes
               : NULL;
}

const char *native_compile(const NativeProgram *program, const char *module, Optimizer *optimizer,
                           LlcOptions options, Error *error) {
    if (optimizer)
        return write_object(program, module, optimizer, options, error);
    char *path = map_get(program->plain_objects, hash_string(module));
    path = path ? path
                : write_object(program,
                               intrinsics_kept_apart(lowered(program, module, error->arena), error->arena),
                               program->optimizer, program->plain, error);
    if (path)
        map_put(program->plain_objects, program->arena, hash_string(module), path);
    return path;
}

NativeProgram native_with_object(const NativeProgram *program, size_t place, const char *object) {
    NativeProgram other = *program;
    other.objects = (StringList){0};
    strings_add_all(&other.objects, program->objects, program->arena);
    if (place < other.objects.count)
        other.objects.items[place] = object;
    else
        VEC_PUSH(program->arena, &other.objects, object);
    return other;
}

NativeProgram native_with_back_end(const NativeProgram *program, LlcOptions options) {
    NativeProgram other = *program;
    other.plain = options;
    other.plain_objects = ARENA_NEW(program->arena, Map, 1);
    return other;
}

bool native_shifted(const NativeProgram *program, NativeProgram *shifted, Error *error) {
    static const char padding[] =
        "@read = internal constant [4160 x i8] zeroinitializer\n"
        "@written = internal global { i8, [4159 x i8] } { i8 1, [4159 x i8] zeroinitializer }\n";
    const char *object = native_compile(program, padding, NULL, program->plain, error);
    *shifted = *program;
    shifted->objects = (StringList){0};
    VEC_PUSH(program->arena, &shifted->objects, object);
    strings_add_all(&shifted->objects, program->objects, program->arena);
    return object;
}

const char *native_binary(const NativeProgram *program, Arena *arena) {
    return file_join(arena, program->directory, "program");
}

static Sandbox in_own_directory(const NativeProgram *program, Sandbox sandbox, Arena *arena) {
    sandbox.directory = file_join(arena, program->directory, "run");
    return sandbox;
}

static bool run_with_c_library(const NativeProgram *program, Sandbox sandbox, NativeRun *run, Error *error) {
    Text *objects = ARENA_NEW(error->arena, Text, program->objects.count);
    for (size_t i = 0; i < program->objects.count; i++) {
        objects[i].arena = error->arena;
        if (!file_read(program->objects.items[i], &objects[i], error))
            return false;
    }
    Executable executable;
    if (!executable_link(program->target, program->plain, program->optimizer, objects, program->objects.count,
                         NULL, &executable, error))
        return false;
    bool ran = native_run(program->sources, (Binary){.executable = &executable}, sandbox, run, error);
    close(executable.descriptor);
    return ran;
}

bool native_run_anew(const NativeProgram *program, double seconds, NativeRun *run, Error *error) {
    Arena *arena = error->arena;
    Sandbox sandbox = in_own_directory(program, (Sandbox){.seconds = seconds}, arena);
    if (!program->link.before.count)
        return run_with_c_library(program, sandbox, run, error);
    const char *binary = native_binary(program, arena);
    StringList command = {0};
    strings_add_all(&command, program->link.before, arena);
    strings_add_all(&command, program->objects, arena);
    strings_add_all(&command, program->link.after, arena);
    VEC_PUSH(arena, &command, "-o");
    VEC_PUSH(arena, &command, binary);
    if (!front_end_run(&command, binary, NULL, error))
        return FAIL(error, "it cannot be linked: %s", error->message);
    return native_run(program->sources, (Binary){.path = binary}, sandbox, run, error);
}

double native_seconds_allowed(const NativeProgram *program) {
    const double least_seconds = 2;
    const double times_as_long = 5;
    return least_seconds + (times_as_long * program->reference.seconds);
}

/* Most runs are like the reference, and share its output. */
const NativeRun *native_run_once(const NativeProgram *program, Error *error) {
    uint64_t key = 0;
    for (size_t i = 0; i < program->objects.count; i++)
        key = hash_bytes(key, program->objects.items[i], strlen(program->objects.items[i]));
    NativeRun *run = map_get(program->runs, key);
    if (!run && program->deadline > 0 && clock_now() > program->deadline) {
        error_format(error, "the time has run out");
        return NULL;
    }
    NativeRun fresh;
    if (run || !native_run_anew(program, native_seconds_allowed(program), &fresh, error))
        return run;
    bool is_same = native_is_as_reference(program, &fresh);
    run = ARENA_COPY(program->arena, NativeRun, is_same ? &program->reference : &fresh, 1);
    if (!is_same) {
        run->end.output = run->end.errors = (Text){.arena = program->arena};
        if (fresh.end.end == program->reference.end.end) { /* else what it printed is not shown */
            text_add_bytes(&run->end.output, fresh.end.output.bytes, fresh.end.output.length);
            text_add_bytes(&run->end.errors, fresh.end.errors.bytes, fresh.end.errors.length);
        }
    }
    map_put(program->runs, program->arena, key, run);
    return run;
}

bool native_run_built_with(const NativeProgram *program, const char *options, Sandbox sandbox, NativeRun *run,
                           Error *error) {
    const char *binary = native_binary(program, error->arena);
    if (!program->link.before.count || sources_have(program->sources, LANGUAGE_IR))
        return FAIL(error, "only source code for this machine can be built in another way");
    return front_end_build(program->sources, options, program->directory, binary, error) &&
           native_run(program->sources, (Binary){.path = binary},
                      in_own_directory(program, sandbox, error->arena), run, error);
}

bool native_is_as_reference(const NativeProgram *program, const NativeRun *run) {
    return native_runs_equal(&program->reference, run, &program->leniency);
}
