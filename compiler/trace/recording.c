/* When a traced function is entered, its return address is swapped for that of a breakpoint, so its return
 * stops the program too. The breakpoint is on the program's entry point, which never runs again. */
#include "compiler/trace/recording.h"

#include "base/file.h"
#include "base/hash.h"
#include "compiler/pipeline/llc.h"
#include "compiler/run/installed.h"
#include "compiler/trace/names.h"
#include "compiler/trace/watch.h"

#include <signal.h>

enum { MOST_STOPS = 60000, MOST_CALLS_OF_A_FUNCTION = 400, SECONDS = 5 };

typedef struct {
    Symbol *symbol;
    Role role;
} Assignment;

/* A program or a library, with the functions that are traced from the start. */
typedef struct {
    SymbolTable *table; /* or NULL */
    VEC(Assignment) assignments;
    bool has_assignments;
    uint64_t stamp;
} Object;

/* What a breakpoint stands for. */
typedef struct {
    SymbolTable *table;
    uint64_t bias; /* from an address in the file to one in memory */
    Symbol *symbol;
    Role role;
    size_t calls;
} Traced;

typedef struct {
    Call *call; /* NULL for a question to a debug counter */
    uint64_t bias, return_address;
} Frame;

typedef struct {
    Tracer *tracer;
    Tracee tracee;
    Recording *recording;
    TraceePoint on_return;
    VEC(Frame) frames;
    Watchlist watchlist;
    bool is_of_back_end, is_past_limit;
    Arena *arena;
} Recorder;

void tracer_free(Tracer *tracer) {
    arena_free(&tracer->arena);
    *tracer = (Tracer){0};
}

static Object *object_at(Tracer *tracer, const char *path) {
    Object *object = map_get(&tracer->objects, hash_string(path));
    if (object && object->stamp == file_stamp(path))
        return object;
    object = ARENA_NEW(&tracer->arena, Object, 1);
    object->stamp = file_stamp(path);
    if (!tracer->objects.count)
        tracer->index = symbols_read_index(&tracer->arena);
    object->table = symbols_read(path, &tracer->index, &tracer->arena);
    map_put(&tracer->objects, &tracer->arena, hash_string(path), object);
    return object;
}

SymbolTable *tracer_symbols(Tracer *tracer, const char *path) {
    return object_at(tracer, path)->table;
}

static const Object *object_with_roles(Tracer *tracer, const char *path) {
    Object *object = object_at(tracer, path);
    for (size_t i = 0; object->table && !object->has_assignments && i < object->table->functions.count; i++) {
        Symbol *symbol = &object->table->functions.items[i];
        Role role = role_of(object->table, symbol, &tracer->arena);
        if (role)
            VEC_PUSH(&tracer->arena, &object->assignments, (Assignment){symbol, role});
    }
    object->has_assignments = true;
    return object;
}

bool tracer_choose(Tracer *tracer, const Optimizer *optimizer, const Pipeline *pipeline, Optimizer *chosen,
                   Error *error) {
    Arena *arena = error->arena;
    *chosen = optimizer_as_program(optimizer);
    const char **program = pipeline->tool->id == TOOL_LLC ? &chosen->llc : &chosen->program;
    bool has_plugin = opt_loads_plugin(&optimizer->config);
    const char *path = file_find_program(arena, *program);
    if (path && !has_plugin && optimizer_is_of_default_llvm(optimizer, arena)) {
        *program = file_beside_own_program(arena, string_format(arena, "ubhunt-%s", pipeline->tool->name));
        return file_exists(*program) ||
               FAIL(error,
                    "ubhunt was built without ubhunt-opt, which needs lld and LLVM's static libraries");
    }
    path = optimizer->library ? optimizer->library : path;
    const SymbolTable *table = path ? object_at(tracer, file_resolve(arena, path))->table : NULL;
    if (!table)
        return FAIL(error, "%s is a script, or not a program for x86-64", file_base_name(*program));
    return !table->is_stripped || has_plugin || FAIL(error, "%s has no symbols", file_base_name(path));
}

static TraceePoint *new_point(Arena *arena, Traced traced) {
    TraceePoint point = {traced.symbol->address + traced.bias, ARENA_COPY(arena, Traced, &traced, 1),
                         .probe = {.kind = PROBE_EACH_TIME}};
    return ARENA_COPY(arena, TraceePoint, &point, 1);
}

static void arm_objects(Recorder *recorder) {
    TraceeMappings mappings = tracee_mappings(&recorder->tracee);
    const char *program = file_resolve(
        recorder->arena, string_format(recorder->arena, "/proc/%d/exe", recorder->tracee.process.id));
    for (const TraceeMapping *mapping = mappings.items; mapping < mappings.items + mappings.count;
         mapping++) {
        const Object *object = object_with_roles(recorder->tracer, mapping->path);
        if (!object->table)
            continue;
        uint64_t bias = mapping->start - object->table->first_address;
        if (strcmp(mapping->path, program) == 0) {
            TraceePoint *on_return = &recorder->on_return;
            *on_return = (TraceePoint){object->table->entry + bias, .probe = {.kind = PROBE_EACH_TIME}};
            tracee_set_probes(&recorder->tracee, (TraceePoints){&on_return, 1, 1});
        }
        TraceePoints points = {0};
        for (size_t i = 0; i < object->assignments.count; i++) {
            Traced traced = {object->table, bias, object->assignments.items[i].symbol,
                             .role = object->assignments.items[i].role};
            if (traced.role != ROLE_COUNTS && (traced.role == ROLE_COMBINES) != recorder->is_of_back_end)
                continue;
            traced.role = traced.role == ROLE_COMBINES ? ROLE_REWRITER : traced.role;
            VEC_PUSH(recorder->arena, &points, new_point(recorder->arena, traced));
        }
        tracee_set_probes(&recorder->tracee, points);
    }
}

static void arm_file_of_pass(Recorder *recorder, const Traced *pass) {
    TraceePoints points = {0};
    for (size_t i = 0; pass->symbol->file && i < pass->table->functions.count; i++) {
        Symbol *symbol = &pass->table->functions.items[i];
        if (symbol->file && strcmp(symbol->file, pass->symbol->file) == 0 &&
            symbol_may_rewrite(symbol, &recorder->tracer->arena))
            VEC_PUSH(
                recorder->arena, &points,
                new_point(recorder->arena, (Traced){pass->table, pass->bias, symbol, .role = ROLE_REWRITER}));
    }
    tracee_set_probes(&recorder->tracee, points);
}

static Frame innermost(const Recorder *recorder) {
    for (size_t i = recorder->frames.count; i--;)
        if (recorder->frames.items[i].call)
            return recorder->frames.items[i];
    return (Frame){0};
}

/* Where the innermost call will go on, which is on the stack if helpers have run in between. */
static uint64_t site_in_caller(const Recorder *recorder, uint64_t stack) {
    enum { MOST_WORDS = 128 };
    Frame frame = innermost(recorder);
    for (uint64_t i = 0; frame.call && i < MOST_WORDS; i++) {
        uint64_t word = tracee_read(&recorder->tracee, stack + (i * sizeof(uint64_t)));
        if (word - frame.bias - frame.call->function->address - 1 < frame.call->function->size)
            return word - frame.bias;
        if (word == recorder->on_return.address && !i)
            break;
    }
    return 0;
}

/* What the parser does is in no traced call, and is no change. */
static void add_change(const Recorder *recorder, Change change) {
    change.call = innermost(recorder).call;
    change.step = recorder->recording->steps;
    change.is_past_limit = recorder->is_past_limit;
    if (!change.call)
        return;
    change.last_callee = change.call->last_callee;
    VEC_PUSH(recorder->arena, &recorder->recording->changes, change);
}

static void push_frame(Recorder *recorder, const Traced *traced, uint64_t stack) {
    Frame outer = innermost(recorder);
    Frame frame = {.bias = traced->bias, .return_address = tracee_read(&recorder->tracee, stack)};
    if (traced->role != ROLE_COUNTS) {
        Call call = {traced->table,
                     traced->symbol,
                     outer.call,
                     .previous = outer.call ? outer.call->last_callee : NULL,
                     .site = frame.return_address - outer.bias,
                     .step = recorder->recording->steps};
        frame.call = ARENA_COPY(recorder->arena, Call, &call, 1);
        if (outer.call)
            outer.call->last_callee = frame.call;
        VEC_PUSH(recorder->arena, &recorder->recording->calls, frame.call);
    }
    VEC_PUSH(recorder->arena, &recorder->frames, frame);
    tracee_write(&recorder->tracee, stack, recorder->on_return.address);
}

/* After a tail call, the callee's return ends its caller too. Returns where the program goes on. */
static uint64_t pop_frames(Recorder *recorder, uint64_t result) {
    uint64_t address = recorder->on_return.address;
    while (address == recorder->on_return.address && recorder->frames.count) {
        Frame frame = recorder->frames.items[--recorder->frames.count];
        if (frame.call)
            frame.call->result = result;
        else if (result & 1)
            recorder->recording->steps++;
        else
            recorder->is_past_limit = true;
        address = frame.return_address;
    }
    return address;
}

static void note_entry(Recorder *recorder, TraceeStop stop) {
    static const ChangeKind kinds[] = {[ROLE_CREATES] = CHANGE_CREATED,
                                       [ROLE_REPLACES] = CHANGE_REPLACED,
                                       [ROLE_MOVES] = CHANGE_MOVED,
                                       [ROLE_ANNOTATES] = CHANGE_ANNOTATED};
    Traced *traced = stop.point->owner;
    traced->calls++;
    if (traced->role == ROLE_PASS && traced->calls == 1)
        arm_file_of_pass(recorder, traced);
    if (traced->role == ROLE_REWRITER && traced->calls > MOST_CALLS_OF_A_FUNCTION)
        tracee_remove_probe(&recorder->tracee, stop.point);
    else if (traced->role <= ROLE_PASS || traced->role == ROLE_COUNTS)
        push_frame(recorder, traced, stop.stack);
    else if (traced->role == ROLE_DELETES)
        watch_remove(&recorder->watchlist, stop.arguments[0]);
    else if (traced->role == ROLE_PRINTS)
        VEC_PUSH(recorder->arena, &recorder->recording->printed, stop.arguments[1]);
    else
        add_change(recorder, (Change){kinds[traced->role], stop.arguments[0], stop.arguments[1],
                                      .site = site_in_caller(recorder, stop.stack)});
    if (traced->role == ROLE_CREATES)
        watch_add(&recorder->watchlist, stop.arguments[0], stop.arguments[1], recorder->arena);
}

static void follow(Recorder *recorder) {
    TraceeStop stop = tracee_run(&recorder->tracee);
    for (size_t stops = 0; stop.point && stops < MOST_STOPS; stops++) {
        WatchedChanges changes = watch_look(&recorder->watchlist, &recorder->tracee);
        for (size_t i = 0; i < changes.count; i++)
            add_change(recorder, changes.items[i]);
        if (stop.point == &recorder->on_return) {
            stop = tracee_jump(&recorder->tracee, pop_frames(recorder, stop.result));
        } else {
            note_entry(recorder, stop);
            stop = tracee_enter(&recorder->tracee, stop.point);
        }
    }
    recorder->recording->was_cut_short = stop.point || stop.signal == SIGALRM;
    recorder->recording->last_call = innermost(recorder).call;
}

static bool record(Tracer *tracer, const Optimizer *optimizer, const Pipeline *pipeline, const Text *module,
                   Recording *recording, Error *error) {
    Recorder recorder = {tracer, .recording = recording, .is_of_back_end = !pipeline->tool->writes_ir,
                         .arena = error->arena};
    StringList command = optimizer_command(optimizer, pipeline, error->arena);
    *recording = (Recording){0};
    if (!tracee_start(&recorder.tracee, &command, module, (ProcessLimits){.seconds = SECONDS}, error))
        return false;
    arm_objects(&recorder);
    if (recorder.on_return.is_set)
        follow(&recorder);
    recording->output = tracee_finish(&recorder.tracee).output;
    return recorder.on_return.is_set ||
           FAIL(error, "no breakpoint could be set in %s", file_base_name(optimizer->program));
}

bool tracer_record(Tracer *tracer, const Optimizer *optimizer, const Pipeline *pipeline, const Text *module,
                   Recording *recording, Error *error) {
    cpu_set_t usual = tracee_share_processor();
    bool is_recorded = record(tracer, optimizer, pipeline, module, recording, error);
    tracee_restore_processors(&usual);
    return is_recorded;
}
