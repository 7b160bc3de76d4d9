/* A rewrite is usually decided on in one function and carried out in another: a fold returns a value, and its
 * pass replaces an instruction by it. So the origin of a change is the call that created the new value; or
 * if the value was there before, the innermost call that returned it. */
#include "compiler/trace/location.h"

#include "base/file.h"
#include "base/process.h"
#include "compiler/module.h"
#include "compiler/trace/names.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_CALLERS = 5, SYMBOLIZER_SECONDS = 30, LEAST_ADDRESS = 1 << 16 };

typedef struct {
    const Call *call;
    const Call *last_callee; /* the latest of its callees that the change can depend on */
    uint64_t site;           /* or 0 */
} Origin;

/* A traced function has its name. */
static bool is(const Call *call, NameClass class) {
    return symbol_is(call->function, class, NULL);
}

static bool is_entry_of_simplifier(const Call *call) {
    return is(call, NAMES_SIMPLIFIER) && is(call, NAMES_DISPATCHER);
}

/* A fold of the simplifier that asks the simplifier another question has decided what to ask. */
static Origin innermost_to_return(Origin origin, uint64_t value) {
    for (const Call *callee = origin.last_callee; callee; callee = callee->previous) {
        if (callee->result != value)
            continue;
        if (is(callee, NAMES_SUBSTITUTION) ||
            (is_entry_of_simplifier(callee) && is(origin.call, NAMES_SIMPLIFIER) &&
             !is_entry_of_simplifier(origin.call)))
            return (Origin){origin.call, callee, callee->site};
        return innermost_to_return((Origin){callee, .last_callee = callee->last_callee}, value);
    }
    return origin;
}

static Origin origin_of(const Recording *recording, const Change *change) {
    Origin own = {change->call, change->last_callee, change->site};
    if (change->kind != CHANGE_REPLACED && change->kind != CHANGE_OPERAND)
        return own;
    for (size_t i = (size_t)(change - recording->changes.items); i--;) {
        const Change *earlier = &recording->changes.items[i];
        if (earlier->step != change->step)
            break;
        if (earlier->kind == CHANGE_CREATED && earlier->instruction == change->value)
            return origin_of(recording, earlier);
    }
    return innermost_to_return(own, change->value);
}

static bool is_new(const Recording *recording, uint64_t instruction, size_t step) {
    for (size_t i = 0; i < recording->changes.count; i++) {
        const Change *change = &recording->changes.items[i];
        if (change->kind == CHANGE_CREATED && change->instruction == instruction && change->step == step)
            return true;
    }
    return false;
}

/* Putting loops into their normal form, tidying up, and what follows the last step, is seldom where a pass
 * goes wrong. */
static bool is_incidental(const Change *change) {
    for (const Call *call = change->call; call; call = call->caller)
        if (is(call, NAMES_CHORE))
            return true;
    return change->is_past_limit;
}

/* The lower, the more likely it is to be the wrong change. */
static unsigned rank(const Recording *recording, const Change *change, uint64_t culprit) {
    static const unsigned ranks[] = {[CHANGE_REPLACED] = 2, [CHANGE_OPERAND] = 2, [CHANGE_FLAGS] = 3,
                                     [CHANGE_MOVED] = 3,    [CHANGE_CREATED] = 4, [CHANGE_ANNOTATED] = 5};
    if (culprit && change->instruction == culprit && change->kind != CHANGE_REPLACED)
        return change->kind == CHANGE_OPERAND && is_new(recording, culprit, change->step);
    return ranks[change->kind] + (is_incidental(change) ? (unsigned)COUNT_OF(ranks) : 0);
}

/* A step may tidy its instruction before it folds it, so its last change counts. Without steps, what comes
 * after the wrong change is mostly cleaning up. */
static const Change *wrong_change(const Recording *recording, uint64_t culprit) {
    const Change *best = NULL;
    unsigned best_rank = 0;
    for (size_t i = 0; i < recording->changes.count; i++) {
        const Change *change = &recording->changes.items[i];
        unsigned own = change->step == recording->steps ? rank(recording, change, culprit) : 0;
        if (change->step == recording->steps &&
            (!best || own < best_rank || (own == best_rank && (recording->steps || !own)))) {
            best = change;
            best_rank = own;
        }
    }
    return best;
}

/* The symbolizer prints the innermost function and "file:line:column", and then those that it is inlined
 * in. */
static void add_line(SourcePlace *place, const SymbolTable *table, uint64_t address, Arena *arena) {
    const char *symbolizer = file_find_program(arena, UBHUNT_LLVM_TOOLS "/llvm-symbolizer");
    const char *words[] = {symbolizer, "--no-debuginfod", "--functions=none",
                           "--obj",    table->path,       string_format(arena, "0x%" PRIx64, address)};
    ProcessResult result;
    if (!symbolizer || !process_run(&(StringList){words, COUNT_OF(words), 0}, &(Text){0},
                                    (ProcessLimits){.seconds = SYMBOLIZER_SECONDS}, arena, &result,
                                    &(Error){.arena = arena}))
        return;
    StringList places = string_split(arena, text_string(&result.output), "\n");
    for (size_t i = places.count; i--;) {
        StringList parts = string_split(arena, file_base_name(places.items[i]), ":");
        if (parts.count != 3 || *parts.items[0] == '?' ||
            (i + 1 < places.count && (!place->file || strcmp(parts.items[0], place->file) != 0)))
            return;
        place->file = parts.items[0];
        place->line = (unsigned)strtoul(parts.items[1], NULL, 10);
    }
}

SourcePlace source_place(const SymbolTable *table, const Symbol *function, uint64_t address, Arena *arena) {
    SourcePlace place = {function->name, .file = function->file_is_guessed ? NULL : function->file};
    if (table->has_lines)
        add_line(&place, table, address, arena);
    return place;
}

static const Symbol *substitution_used(Origin origin) {
    enum { MOST_CALLEES_BACK = 3 };
    const Call *callee = origin.last_callee;
    for (unsigned i = 0; callee && i < MOST_CALLEES_BACK; i++, callee = callee->previous)
        if (is(callee, NAMES_SUBSTITUTION) && callee->result)
            return callee->last_callee && is(callee->last_callee, NAMES_SUBSTITUTION)
                       ? callee->last_callee->function
                       : callee->function;
    return NULL;
}

static Location describe(Origin origin, Arena *arena) {
    const Symbol *function = origin.call->function;
    uint64_t address =
        origin.site - function->address <= function->size ? origin.site - 1 : function->address;
    Location location = {source_place(origin.call->table, function, address, arena),
                         .consulted = substitution_used(origin),
                         .last_callee = origin.call->last_callee ? origin.call->last_callee->function : NULL};
    const char *last = function->name;
    for (const Call *call = origin.call->caller; call && location.callers.count < MOST_CALLERS;
         call = call->caller) {
        if (strcmp(call->function->name, last) != 0)
            VEC_PUSH(arena, &location.callers, call->function->name);
        last = call->function->name;
    }
    return location;
}

/* Some changes in place are not seen, such as to a later operand. But a visitor returns what it has
 * changed, where it would otherwise return null. */
static Origin origin_by_result(const Recording *recording) {
    for (size_t i = recording->calls.count; recording->steps && i--;) {
        const Call *call = recording->calls.items[i];
        if (call->step == recording->steps && call->result >= LEAST_ADDRESS && is(call, NAMES_VISITOR))
            return innermost_to_return((Origin){call, .last_callee = call->last_callee}, call->result);
    }
    return (Origin){0};
}

static bool only_answers(const Call *call) {
    return is(call, NAMES_SIMPLIFIER) || is(call, NAMES_CONSTANT_FOLDER);
}

Location location_of_rewrite(const Recording *recording, size_t culprit, bool blames_simplifier,
                             Arena *arena) {
    const Change *change =
        wrong_change(recording, culprit < recording->printed.count ? recording->printed.items[culprit] : 0);
    Origin origin = change ? origin_of(recording, change) : origin_by_result(recording);
    if (!origin.call)
        return (Location){0};
    while (change && change->kind != CHANGE_FLAGS && is(origin.call, NAMES_EXPANDER) && origin.call->caller)
        origin = (Origin){origin.call->caller, origin.call,
                          origin.call->site}; /* it writes what it is asked for */
    const Symbol *consulted = substitution_used(origin);
    while (!blames_simplifier && !consulted && only_answers(origin.call) && origin.call->caller)
        origin = (Origin){origin.call->caller, origin.call, origin.call->site};
    return describe(origin, arena);
}

/* These change the DAG in place, and only say whether they have. */
static const Call *innermost_to_simplify(const Call *call) {
    for (const Call *callee = call->last_callee; callee; callee = callee->previous)
        if (is(callee, NAMES_DEMANDER) && (uint8_t)callee->result == 1)
            return innermost_to_simplify(callee);
    return call;
}

/* A fold returns the new node. Of the functions that only build that node, the caller is the one to blame. */
Location location_of_dag_fold(const Recording *recording, Arena *arena) {
    for (size_t i = 0; i < recording->calls.count; i++) {
        const Call *call = recording->calls.items[i];
        if (call->step != recording->steps || call->result < LEAST_ADDRESS || !is(call, NAMES_DAG_FOLD))
            continue;
        call = innermost_to_return((Origin){call, .last_callee = call->last_callee}, call->result).call;
        while (call->caller && is(call, NAMES_NODE_MAKER))
            call = call->caller;
        return describe((Origin){.call = innermost_to_simplify(call)}, arena);
    }
    return (Location){0};
}

/* Several rewrites may undo each other. Of those, the one whose name comes first stands for all. */
Location location_of_failure(const Recording *recording, Arena *arena) {
    enum { LEAST_CHANGES_OF_A_CYCLE = 100 };
    Origin best = {.call = recording->last_call};
    bool cycles = recording->was_cut_short && recording->changes.count >= LEAST_CHANGES_OF_A_CYCLE;
    best.call = cycles ? NULL : best.call;
    for (size_t i = LEAST_CHANGES_OF_A_CYCLE / 2; cycles && i < LEAST_CHANGES_OF_A_CYCLE; i++) {
        Origin origin = origin_of(recording, &recording->changes.items[i]);
        if (!best.call || strcmp(origin.call->function->name, best.call->function->name) < 0)
            best = origin;
    }
    return best.call ? describe(best, arena) : (Location){0};
}

bool location_was_reached(const Recording *recording, const Location *location) {
    for (size_t i = 0; i < recording->calls.count; i++) {
        const Call *call = recording->calls.items[i];
        if (strcmp(call->function->name, location->place.function) == 0 &&
            (call->last_callee ? call->last_callee->function : NULL) == location->last_callee)
            return true;
    }
    return false;
}
