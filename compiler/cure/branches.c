/* Every probe here fires once, so a run soon goes at full speed. At first only the entries of functions have
 * probes. Entering one puts probes on its jumps; and a jump, which the flags show the way of, puts one on its
 * other side. */
#include "compiler/cure/branches.h"

#include "compiler/trace/code.h"
#include "compiler/trace/fork.h"
#include "compiler/trace/names.h"

#include <stdlib.h>

/* A place with a probe. It may be several things at once. */
typedef struct {
    TraceePoint point;
    LabFunction function;
    bool is_entry;
    CodeStep jump;    /* its address is 0 unless the place is a jump that has not been made yet */
    Branches awaited; /* those that lead here, and have not been seen yet */
} Spot;

typedef struct {
    Lab *lab;
    Tracee fork;
    Branches seen;
    Arena *arena;
} BranchTrace;

static Spot *new_spot(uint64_t address, LabFunction function, Arena *arena) {
    Spot *spot = ARENA_NEW(arena, Spot, 1);
    *spot = (Spot){{address, spot, .probe = {.kind = PROBE_ONCE}}, .function = function};
    return spot;
}

static void probe_entries(BranchTrace *trace, const LabImage *image) {
    enum { LEAST_BYTES = 24 };
    TraceePoints points = {0};
    for (size_t i = 0; i < image->table->functions.count; i++) {
        Symbol *symbol = &image->table->functions.items[i];
        if (symbol->size < LEAST_BYTES || symbol->is_plumbing)
            continue;
        Spot *spot = new_spot(symbol->address + image->bias, (LabFunction){image, symbol}, trace->arena);
        spot->is_entry = true;
        VEC_PUSH(trace->arena, &points, &spot->point);
    }
    tracee_set_probes(&trace->fork, points);
}

static void probe_jumps(BranchTrace *trace, const LabServer *server, Spot *entry) {
    Symbol *symbol = entry->function.symbol;
    entry->is_entry = false;
    symbol->is_plumbing = !symbol_may_decide(symbol, &trace->lab->tracer.arena);
    if (symbol->is_plumbing)
        return;
    uint8_t *bytes = arena_alloc_raw(trace->arena, symbol->size, 1);
    if (!tracee_read_bytes(&server->tracee, entry->point.address, bytes, symbol->size))
        return;
    CodeSteps steps =
        code_decode(bytes, symbol->size, entry->point.address, &trace->lab->disassembler, trace->arena);
    TraceePoints points = {0};
    for (const CodeStep *step = steps.items; step < steps.items + steps.count; step++) {
        if (step->flow != FLOW_BRANCH)
            continue;
        Spot *spot = new_spot(step->address, entry->function, trace->arena);
        spot->jump = *step;
        VEC_PUSH(trace->arena, &points, &spot->point);
    }
    tracee_set_probes(&trace->fork, points);
}

static void note_branch(BranchTrace *trace, Branch branch) {
    branch.time = trace->seen.count;
    VEC_PUSH(trace->arena, &trace->seen, branch);
}

static Branch branch_at(const Spot *spot, bool is_taken) {
    const Symbol *symbol = spot->function.symbol;
    uint64_t offset = spot->jump.address - spot->function.image->bias - symbol->address;
    return (Branch){{symbol->mangled, symbol->size, offset, !is_taken},
                    spot->function,
                    spot->jump.address,
                    .destination = is_taken ? spot->jump.target : spot->jump.next};
}

/* The other side may also be reached in some other way. That only costs a try which changes nothing. */
static void note_jump(BranchTrace *trace, Spot *spot, uint64_t flags) {
    bool is_taken = probe_jump_is_taken(&spot->point.probe, flags);
    note_branch(trace, branch_at(spot, is_taken));
    Branch other = branch_at(spot, !is_taken);
    spot->jump.address = 0;
    TraceePoint *known = map_get(&trace->fork.points, other.destination);
    Spot *side = known ? known->owner : new_spot(other.destination, spot->function, trace->arena);
    VEC_PUSH(trace->arena, &side->awaited, other);
    if (!side->point.is_set)
        tracee_set_probe(&trace->fork, &side->point);
}

Branches branches_of_run(Lab *lab, LabServer *server, const Text *input, double seconds, Arena *arena) {
    BranchTrace trace = {lab, .arena = arena};
    if (!lab_start(server, input, seconds, &trace.fork, arena))
        return trace.seen;
    for (size_t i = 0; i < server->images.count; i++)
        probe_entries(&trace, &server->images.items[i]);
    TraceeStop stop = tracee_run(&trace.fork);
    for (; stop.point; stop = tracee_enter(&trace.fork, stop.point)) {
        Spot *spot = stop.point->owner;
        for (size_t i = 0; i < spot->awaited.count; i++)
            note_branch(&trace, spot->awaited.items[i]);
        spot->awaited.count = 0;
        if (spot->is_entry)
            probe_jumps(&trace, server, spot);
        else if (spot->jump.address)
            note_jump(&trace, spot, stop.flags);
    }
    tracee_finish_fork(&trace.fork, stop);
    return trace.seen;
}

static int compare_points(const void *one, const void *other) {
    uint64_t first = (*(TraceePoint *const *)one)->address;
    uint64_t second = (*(TraceePoint *const *)other)->address;
    return (first > second) - (first < second);
}

/* Some addresses, and the order in which runs have come to them. */
typedef struct {
    uint64_t *addresses; /* a 0 is left out */
    size_t *order;       /* for each, counted from 1; 0 if no run has come to it */
    size_t count, reached;
} Arrivals;

static Arrivals arrivals_new(size_t count, Arena *arena) {
    return (Arrivals){ARENA_NEW(arena, uint64_t, count), ARENA_NEW(arena, size_t, count), .count = count};
}

static void watch_arrivals(LabServer *server, Arrivals *arrivals, const Text *input, double seconds,
                           Arena *arena) {
    TraceePoints points = {0};
    for (size_t i = 0; i < arrivals->count; i++) {
        TraceePoint point = {arrivals->addresses[i], &arrivals->order[i], .probe = {.kind = PROBE_ONCE}};
        if (point.address && !arrivals->order[i])
            VEC_PUSH(arena, &points, ARENA_COPY(arena, TraceePoint, &point, 1));
    }
    Tracee fork;
    if (!points.count || !lab_start(server, input, seconds, &fork, arena))
        return;
    qsort((void *)points.items, points.count, sizeof(TraceePoint *), compare_points);
    tracee_set_probes(&fork, points);
    TraceeStop stop = tracee_run(&fork);
    for (; stop.point; stop = tracee_enter(&fork, stop.point))
        *(size_t *)stop.point->owner = ++arrivals->reached;
    tracee_finish_fork(&fork, stop);
    for (size_t i = 0; i < arrivals->count; i++) { /* of several at one address, only one has had a probe */
        const TraceePoint *point = map_get(&fork.points, arrivals->addresses[i]);
        arrivals->order[i] = point ? *(const size_t *)point->owner : arrivals->order[i];
    }
}

/* A branch is taken to be made once both its jump and its destination are reached. */
void branches_rate(LabServer *server, Branches branches, const Text *inputs, size_t count, double seconds,
                   Arena *arena) {
    Arrivals arrivals = arrivals_new(2 * branches.count, arena);
    for (size_t i = 0; i < branches.count; i++) {
        arrivals.addresses[2 * i] = branches.items[i].jump;
        arrivals.addresses[(2 * i) + 1] = branches.items[i].destination;
    }
    for (size_t i = 0; i < count; i++)
        watch_arrivals(server, &arrivals, &inputs[i], seconds, arena);
    for (size_t i = 0; i < branches.count; i++) {
        size_t jump = arrivals.order[2 * i];
        size_t destination = arrivals.order[(2 * i) + 1];
        size_t later = jump > destination ? jump : destination;
        branches.items[i].rarity = jump && destination ? (double)later / (double)(arrivals.reached + 1) : 1;
    }
}

bool *branches_reached(Lab *lab, LabServer *server, Cures cures, const Text *input, double seconds,
                       Arena *arena) {
    Arrivals arrivals = arrivals_new(cures.count, arena);
    for (size_t i = 0; i < cures.count; i++)
        arrivals.addresses[i] = lab_address_of(lab, server, &cures.items[i]);
    watch_arrivals(server, &arrivals, input, seconds, arena);
    bool *is_reached = ARENA_NEW(arena, bool, cures.count);
    for (size_t i = 0; i < cures.count; i++)
        is_reached[i] = arrivals.order[i] > 0;
    return is_reached;
}

LabFunction branches_asked_by(Lab *lab, const LabServer *server, const Cure *cure, Arena *arena) {
    enum { MOST_STEPS_BETWEEN = 4 };
    LabFunction function = lab_function_of(lab, server, cure);
    uint8_t *bytes = arena_alloc_raw(arena, cure->offset + 1, 1);
    uint64_t start = function.symbol ? function.symbol->address + function.image->bias : 0;
    if (!start || !tracee_read_bytes(&server->tracee, start, bytes, cure->offset))
        return (LabFunction){0};
    CodeSteps steps = code_decode(bytes, cure->offset, start, &lab->disassembler, arena);
    size_t after = steps.count;
    while (after && steps.count - after < MOST_STEPS_BETWEEN && steps.items[after - 1].flow == FLOW_ONWARD)
        after--;
    Symbol *asked =
        after && steps.items[after - 1].flow == FLOW_CALL
            ? symbols_function_at(function.image->table, steps.items[after - 1].target - function.image->bias)
            : NULL;
    return (LabFunction){function.image, asked && symbol_may_decide(asked, &lab->tracer.arena) &&
                                                 *symbol_name(asked, &lab->tracer.arena)
                                             ? asked
                                             : NULL};
}
