/* The machine that runs one side of a pair on many inputs at once, one operation at a time.
 *
 * Rows come in groups that share an input. Within a group each row holds its own sample of an undef-derived
 * value, and each use of that value deals the samples out anew, so that every use picks afresh. A freeze
 * gives the whole group one sample. Rows part ways at branches, but a group stays together: to branch on a
 * value that differs within it is undefined behaviour. */
#pragma once

#include "ir/cfg.h"
#include "oracle/aliasing.h"
#include "oracle/allocators.h"
#include "oracle/eval/lane.h"
#include "oracle/eval/pool.h"
#include "oracle/eval/trace.h"

/* What both sides are run on. */
typedef struct {
    unsigned group;    /* a power of two */
    Column *arguments; /* one for each lane; undef is STATE_VARIES */
    const World *worlds[ROWS];
    const Input *hinted; /* whose hints the target follows; or NULL */
    uint64_t seed;
    unsigned fuel; /* for how many jumps back */
    unsigned rows; /* so many of each half are run */
    bool is_long;  /* the runs may take many steps, and write much */
} Batch;

static inline bool batch_runs_row(const Batch *batch, unsigned row) {
    return row % (ROWS / 2) < batch->rows;
}

/* The first row of the row's group. */
static inline unsigned group_start(const Batch *batch, unsigned row) {
    return row & ~(batch->group - 1);
}

/* A byte of memory, as one write left it. */
typedef struct {
    uint64_t address;
    Provenance provenance; /* of the pointer that it is part of */
    /* These two are counted from 1. */
    uint32_t overwritten; /* the cell that held this byte before */
    uint32_t next;        /* the latest cell of another byte with the same hash */
    uint32_t identities;  /* of the pointer that it was written through, counted from FIRST_IDENTITY_BIT */
    uint16_t object;
    uint8_t bits, state;
    uint8_t stored_width; /* of the type that wrote it; 0 if that is not known, and so may be any */
    bool is_pointer : 1, by_callee : 1;
} Cell;

/* The addresses from `start` up to but without `end`. A zeroed one is empty. */
typedef struct {
    uint64_t start, end;
} Extent;

static inline void extent_add(Extent *extent, uint64_t start, uint64_t end) {
    extent->start = extent->end && extent->start < start ? extent->start : start;
    extent->end = extent->end > end ? extent->end : end;
}

static inline Cell cell_of(WorldByte byte) {
    return (Cell){.object = byte.object,
                  .address = byte.address,
                  .bits = byte.bits,
                  .state = byte.poison,
                  .provenance = byte.pointee,
                  .is_pointer = byte.pointee != OBJECT_NONE};
}

/* Was it written by a store of a type, such as i1, that leaves some bits unspecified? */
static inline bool cell_has_spare_bits(Cell cell) {
    return cell.stored_width % 8;
}

/* Is it part of a pointer into some object? */
static inline bool cell_has_pointee(Cell cell) {
    return cell.provenance % OBJECT_LIMIT != OBJECT_NONE;
}

/* A call of an unknown function. */
typedef struct {
    const IrFunction *caller;
    const IrValue *call;
    Sample *operands;             /* all their lanes */
    size_t cell_count;            /* how much had been written before it */
    bool has_alias_metadata;      /* so there is memory that it does not access */
    uint32_t unreadable_operands; /* a bit for each that points to a local which it may not read */
} Event;

typedef struct {
    AccessSite site;
    IrBits pointer;
    uint64_t size;
} LoggedAccess;

/* If they are to one object. */
static inline bool logged_accesses_overlap(const LoggedAccess *one, const LoggedAccess *other) {
    return one->size && (uint64_t)one->pointer < (uint64_t)other->pointer + other->size &&
           (uint64_t)other->pointer < (uint64_t)one->pointer + one->size;
}

/* An object to which a noalias argument has pointed. */
typedef struct {
    unsigned object;
    Provenance identity;
} GuardedObject;

enum { MAX_TRANSFER = 1024 };

/* An object that the run has made. */
typedef struct {
    uint64_t size;
    bool is_on_stack;
    AllocatorFamily family;
} Allocation;

/* An access, as the hardware would see it. */
typedef struct {
    IrBits pointer;
    uint64_t size;
    bool writes;
} Touch;
typedef VEC(Touch) Touches;

/* What a row has done to the world. */
typedef struct {
    VEC(Cell) cells;
    uint32_t *latest; /* for each hash of an address */
    uint32_t buckets; /* a power of two */
    bool *alive;      /* for each local */
    uint8_t *depths;  /* of the frame that owns each local */
    VEC(Event) events;
    VEC(LoggedAccess) accesses;
    Touches touches; /* if the machine lists them */
    VEC(GuardedObject) guarded;
    VEC(Allocation) allocations;
} History;

typedef struct Frame {
    const struct Frame *caller;
    const IrFunction *function;
    Arena *arena; /* for its values; that of a callee is freed when it returns */
    IrEffects promises;
    unsigned depth;
    const IrValue *call;          /* in the caller; NULL for the entry */
    const Invocation *invocation; /* NULL unless the pair has aliasing */
    /* for each row, how many cells had been written when it was entered; NULL for none */
    const uint32_t *cells_before;
    bool repeats;    /* it has loops, so a new value must not replace that of the rows that have left */
    Column **values; /* for each value, its lanes */
    bool *used;      /* for each value: its samples have been seen in the order that they have */
    Column *result;
    uint8_t active[ROWS]; /* the rows in the current block */
    const IrValue *current;
} Frame;

/* A store of another thread, which one load sees each time that it is made. A zeroed one changes nothing. */
typedef struct {
    size_t access;   /* the load's place in each row's log */
    uint64_t offset; /* of the byte, in the load */
    uint8_t bits;    /* that are inverted */
} Race;

typedef struct Machine Machine;
typedef VEC(const Machine *) Machines;

struct Machine {
    const Pair *pair;
    Side side;
    const Batch *batch;
    Pool *pool;
    Arena *arena;
    Arena *scratch; /* for the current instruction */
    Rng rng;
    uint64_t work;        /* instructions left */
    uint64_t steps;       /* instructions that have been run */
    uint64_t comparisons; /* of one access with another, in all rows so far */
    unsigned identities_taken;

    uint8_t ends[ROWS];          /* an Ending for each row */
    uint8_t doubts[ROWS];        /* not 0 where other choices may take another path, or end otherwise */
    uint8_t in_rare_block[ROWS]; /* 1 where a row has been in a block of the entry that few others reached */
    uint32_t changes[ROWS];      /* how many writes and events there have been */
    Column *result;
    History *histories; /* one for each row, if the pair has memory or calls */

    Trace *trace;         /* if not NULL, filled in for one row */
    Extent *extents_read; /* for each object of the world, to be widened by each read; or NULL */
    unsigned traced_row;
    bool lists_touches;

    Race race;
    Machines *raced; /* the same run with one race or another, if the pair has atomics */
};

/* machine.c */
void machine_run(Machine *machine);
/* Ends the run of a row, and of its group. `why` is for the trace. */
void machine_end(Machine *machine, Frame *frame, unsigned row, Ending ending, const char *why);
void machine_end_active(Machine *machine, Frame *frame, Ending ending, const char *why);
/* Would an exception from the current instruction leave a function that is nounwind? */
bool machine_forbids_unwinding(const Frame *frame);
/* The promises of a call, with those of every function that is running. */
IrEffects machine_promises_in_force(const Frame *frame, IrEffects of_call);

/* choices.c */
/* Any values of the type: a different one for each row. Pointers get no provenance. */
void machine_sample(Machine *machine, const IrValue *site, unsigned lane, IrType type, Column *column);
/* Random bits that are the same throughout each group. */
const uint64_t *machine_choices(Machine *machine);
/* The hints for a site, spread over the groups; or NULL. */
const uint64_t *machine_wanted(Machine *machine, const IrValue *site, unsigned lane);
void machine_freeze(Machine *machine, const IrValue *site, const Column *in, Column *out);
/* Deals the samples of each group out anew; `in` itself if there is nothing to deal. */
const Column *machine_resample(Machine *machine, const Column *in, IrType type);

/* values.c: whatever needs neither memory nor control flow. */
void machine_compute(Machine *machine, Frame *frame, const IrValue *value, const Column *const *in,
                     Column *out);

/* promises.c */
/* Ends the rows in which the lanes are poison, or a set of several values. */
void machine_demand_defined(Machine *machine, Frame *frame, const Column *lanes, unsigned count,
                            const char *why);
/* Holds a value to what its attributes promise. */
void machine_apply_attributes(Machine *machine, Frame *frame, const IrAttributes *attributes, IrType type,
                              Column *lanes);
/* The lanes after the attributes, without changing the originals. */
const Column *machine_with_attributes(Machine *machine, Frame *frame, const IrAttributes *attributes,
                                      IrType type, const Column *lanes);
/* Holds the operands of a call to its fast-math flags. Returns the state that they give its result, for each
 * row. */
const uint8_t *machine_apply_call_flags(Machine *machine, Frame *frame, const IrValue *call,
                                        const Column **in);
/* Holds a function's result to what `returned` promises. */
void machine_apply_returned(Frame *frame, const IrValue *ret, Column *result);

/* memory.c */
WorldObject machine_object(const Machine *machine, unsigned row, unsigned object);
bool machine_is_aligned(const Machine *machine, unsigned row, Sample pointer, uint64_t alignment);
bool machine_can_access(const Machine *machine, unsigned row, IrBits pointer, uint64_t size);
/* Why the running functions may not read, or write, through the pointer; NULL if they may. */
const char *machine_forbids(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer,
                            bool writes);
/* Why a load through the pointer is undefined; NULL if it is not. One that may only be written may be loaded
 * from. */
const char *machine_forbids_load(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer);
/* One of the reasons that those two give. */
extern const char machine_ruled_out_by_memory[];
/* What a load gives after the first `cell_count` writes. Through a pointer that may only be written, a byte
 * that the function has not written is poison. */
Cell machine_load(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer,
                  size_t cell_count);
/* Has the byte been written through a pointer with one of those identities? */
bool machine_has_written_through(const Machine *machine, unsigned row, IrBits pointer, Provenance identities,
                                 size_t cell_count);
/* The same, since the frame was entered and through any pointer. */
bool machine_has_written_within(const Machine *machine, const Frame *frame, unsigned row, IrBits pointer,
                                size_t cell_count);
/* Gives each row an empty history. */
void machine_begin_histories(Machine *machine);
/* The most bytes that one instruction may write. */
uint64_t machine_most_bytes(const Machine *machine);
/* Has the function itself, or a callee, written the byte? */
bool machine_has_written(const Machine *machine, unsigned row, unsigned object, uint64_t address);
/* Ends the active rows in which the caller can find a pointer that the entry promised not to capture. */
void machine_forbid_left_pointers(Machine *machine, Frame *frame);
/* Gives up the active rows in which a pointer to one of the frame's locals outlives it, in memory or as the
 * `result`. */
void machine_give_up_if_dangling(Machine *machine, Frame *frame, const Column *result);
/* The byte as it was after the first `cell_count` writes. */
Cell machine_read(const Machine *machine, unsigned row, unsigned object, uint64_t address, size_t cell_count);
void machine_write(Machine *machine, Frame *frame, unsigned row, Cell cell);

/* For each row, how many cells have been written. */
const uint32_t *machine_count_cells(Machine *machine);
void machine_make_undef(Machine *machine, Frame *frame, unsigned row, IrBits pointer, uint64_t size);

/* aliasing.c. These do nothing unless the frame has an invocation. */

/* Adds the current instruction to the row's log, and ends the row if it conflicts with an earlier access. */
void machine_log_access(Machine *machine, Frame *frame, unsigned row, IrBits pointer, uint64_t size,
                        bool writes);
/* Gives the arguments their identities. */
void machine_identify_arguments(Machine *machine, Frame *frame);
/* Do the promises of noalias arguments let an unknown callee access the object, through a pointer with that
 * provenance? */
bool machine_lets_callee_access(const History *history, unsigned object, Provenance provenance);
/* The state that a load gets from an argument whose `initializes` lists the byte, which is not initialized
 * yet. */
uint8_t machine_state_if_uninitialized(const Machine *machine, const Frame *frame, unsigned row,
                                       IrBits pointer, size_t cell_count);
/* As the function ends, what it has written through the pointers with those identities becomes poison. */
void machine_discard_writes(Machine *machine, Frame *frame, unsigned row, Provenance identities);
/* As the function returns, what it had to initialize and did not becomes undef. */
void machine_end_initializing(Machine *machine, Frame *frame);

/* heap.c: a call with IR_ALLOCATES or IR_FREES. */
void machine_use_heap(Machine *machine, Frame *frame, const IrValue *call, const Column *const *in,
                      Column *out);

/* Ends the allocas of variable size that the frame has made. */
void machine_pop_frame(Machine *machine, const Frame *frame, unsigned row);

/* accesses.c */
void machine_access_memory(Machine *machine, Frame *frame, const IrValue *value, const Column *const *in,
                           Column *out);

/* pointers.c */
/* Is it a pointer into a local, or into a global that may lie where another does? */
bool machine_has_free_address(const Machine *machine, IrBits pointer);
/* If so, where the local lies decides whether the pointer is null. */
bool machine_has_left_local(const Machine *machine, unsigned row, IrBits pointer);
void machine_offset_pointers(Machine *machine, Frame *frame, const IrValue *gep, const Column *const *in,
                             Column *out);
void machine_compare_pointers(Machine *machine, Frame *frame, const LaneOperation *compare,
                              const Column *first, const Column *second, Column *out);
void machine_expose_address(Machine *machine, Frame *frame, const IrValue *cast, const Column *pointer,
                            Column *out);

void machine_guess_provenance(Machine *machine, Frame *frame, const IrValue *cast, const Column *number,
                              Column *out);

/* calls.c */
void machine_call_unknown(Machine *machine, Frame *frame, const IrValue *value, const Column *const *in,
                          Column *out);
