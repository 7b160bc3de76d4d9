/* A fork shares its three streams with its server, and with us. They are files, so they can be refilled. */
#include "compiler/cure/lab.h"

#include "base/file.h"
#include "base/hash.h"
#include "compiler/trace/code.h"
#include "compiler/trace/fork.h"

#include <math.h>
#include <sys/resource.h>
#include <unistd.h>

static void drop_rewinder(Lab *lab) {
    rewinder_free(lab->rewinder);
    lab->rewinder = NULL;
}

static void stop_server(Lab *lab, LabServer *server) {
    if (server == lab->rewound_server)
        drop_rewinder(lab);
    if (server->command)
        tracee_finish(&server->tracee);
    arena_free(&server->arena);
    *server = (LabServer){0};
}

void lab_free(Lab *lab) {
    for (size_t i = 0; i < LAB_SERVERS; i++)
        stop_server(lab, &lab->servers[i]);
    tracer_free(&lab->tracer);
    code_free_disassembler(lab->disassembler);
    *lab = (Lab){0};
}

static bool start_server(Lab *lab, LabServer *server, const StringList *command, Error *error) {
    Error own = {.arena = &server->arena};
    if (!tracee_start(&server->tracee, command, &(Text){0}, (ProcessLimits){0}, &own))
        return FAIL(error, "%s", own.message);
    /* A forced branch may turn on an option that writes a graph to a file. */
    prlimit(server->tracee.process.id, RLIMIT_NOFILE, &(struct rlimit){0}, NULL);
    prlimit(server->tracee.process.id, RLIMIT_CORE, &(struct rlimit){0}, NULL);
    TraceeMappings mappings = tracee_mappings(&server->tracee);
    for (size_t i = 0; i < mappings.count; i++) {
        SymbolTable *table = tracer_symbols(&lab->tracer, mappings.items[i].path);
        bool is_listed =
            server->images.count && server->images.items[server->images.count - 1].table == table;
        if (table && !table->is_stripped && !is_listed && symbols_are_llvms(table))
            VEC_PUSH(&server->arena, &server->images,
                     (LabImage){table, mappings.items[i].start - table->first_address});
    }
    return true;
}

LabServer *lab_server(Lab *lab, const StringList *command, Error *error) {
    uint64_t hash = 1;
    for (size_t i = 0; i < command->count; i++)
        hash = hash_combine(hash, hash_string(command->items[i]));
    LabServer *server = lab->servers;
    for (LabServer *other = lab->servers; other < lab->servers + LAB_SERVERS && server->command != hash;
         other++)
        server = other->command == hash || other->last_use < server->last_use ? other : server;
    if (server->command != hash || !tracee_is_stopped(&server->tracee)) {
        stop_server(lab, server);
        if (!start_server(lab, server, command, error))
            return NULL;
    }
    server->command = hash;
    server->last_use = ++lab->uses;
    return server;
}

static uint64_t address_in(LabFunction function, const Cure *cure) {
    return function.symbol->address + function.image->bias + cure->offset;
}

LabFunction lab_function_of(Lab *lab, const LabServer *server, const Cure *cure) {
    for (const LabImage *image = server->images.items; image < server->images.items + server->images.count;
         image++) {
        LabFunction function = {
            image, symbols_function_named(image->table, cure->symbol, cure->size, &lab->tracer.arena)};
        uint8_t code[PROBE_BYTES];
        if (function.symbol && cure->offset < function.symbol->size &&
            tracee_read_bytes(&server->tracee, address_in(function, cure), code, sizeof code) &&
            probe_can_force(code)) {
            symbol_name(function.symbol, &lab->tracer.arena);
            return function;
        }
    }
    return (LabFunction){0};
}

uint64_t lab_address_of(Lab *lab, const LabServer *server, const Cure *cure) {
    LabFunction function = lab_function_of(lab, server, cure);
    return function.symbol ? address_in(function, cure) : 0;
}

static bool refill_streams(const LabServer *server, const Text *input) {
    const int *streams = server->tracee.process.streams;
    bool is_ready = true;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        is_ready &= ftruncate(streams[stream], 0) == 0 && lseek(streams[stream], 0, SEEK_SET) == 0;
    return is_ready && file_write_all(streams[STDIN_FILENO], input->bytes, input->length) &&
           lseek(streams[STDIN_FILENO], 0, SEEK_SET) == 0;
}

bool lab_start(LabServer *server, const Text *input, double seconds, Tracee *fork, Arena *arena) {
    return refill_streams(server, input) && tracee_fork(&server->tracee, seconds, fork, arena);
}

/* A fork that is rewound pays only if it runs one input many times. So there is one, for the last input that
 * came twice in a row. False if the input is to have a fork of its own. */
static bool prepare_rewinder(Lab *lab, LabServer *server, const Text *input, double seconds) {
    uint64_t run = hash_combine(server->command, hash_words(input->bytes, input->length));
    bool is_repeated = run == lab->last_run;
    lab->last_run = run;
    if (run != lab->rewound_run && !is_repeated)
        return false;
    if (run == lab->rewound_run && lab->rewinder && rewinder_prepare(lab->rewinder, seconds))
        return true;
    drop_rewinder(lab);
    lab->rewinder = rewinder_new(&server->tracee);
    lab->rewound_server = server;
    lab->rewound_run = run;
    return lab->rewinder && rewinder_prepare(lab->rewinder, seconds);
}

static ProcessResult refusal(const char *why, Arena *arena) {
    return (ProcessResult){PROCESS_EXITED, 1, .output = {.arena = arena}, .errors = text_of(arena, why)};
}

/* Runs a fork to its end. `cure` may be NULL. One that is not for this build fails as a bad option would. */
static ProcessResult lab_run(Lab *lab, LabServer *server, const Cure *cure, const Text *input, double seconds,
                             Arena *arena) {
    uint64_t address = cure ? lab_address_of(lab, server, cure) : 0;
    if (cure && !address)
        return refusal("the cure is for another build of LLVM", arena);
    TraceePoint point = {address, .probe = {.kind = cure && cure->is_taken ? PROBE_TAKEN : PROBE_NOT_TAKEN}};
    if (prepare_rewinder(lab, server, input, seconds) && refill_streams(server, input))
        return rewinder_run(lab->rewinder, cure ? &point : NULL, arena);
    Tracee fork;
    if (!lab_start(server, input, seconds, &fork, arena))
        return refusal("the traced program could not be forked", arena);
    if (cure)
        tracee_set_probe(&fork, &point);
    return tracee_finish_fork(&fork, tracee_run(&fork));
}

static ProcessResult run_forced(const void *state, const StringList *command, const Text *input,
                                Arena *arena) {
    static const double bytes_of_a_small_input = 1500;
    const ForcedRun *forced = state;
    Error error = {.arena = arena};
    LabServer *server = lab_server(forced->lab, command, &error);
    double seconds =
        forced->seconds * (1 + ((double)input->length / fmax(bytes_of_a_small_input, (double)forced->bytes)));
    return server ? lab_run(forced->lab, server, forced->cure, input, seconds, arena)
                  : refusal(error.message, arena);
}

Optimizer lab_optimizer(const Optimizer *optimizer, const ForcedRun *forced) {
    Optimizer treated = optimizer_as_program(optimizer);
    treated.substitute = (OptSubstitute){run_forced, forced};
    return treated;
}
