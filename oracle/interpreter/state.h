/* The inside of the interpreter.
 *
 * The upper half of an address is the home of an object: the number of its slot, and how often that slot has
 * been used. The object lies in the middle of the lower half. A pointer's provenance is the home that it
 * began in, wherever its address has gone since. */
#pragma once

#include "base/map.h"
#include "base/rng.h"
#include "oracle/eval/lane.h"
#include "oracle/interpreter/interpreter.h"

#include <setjmp.h>
#include <stdlib.h>

/* The noalias arguments that a pointer is based on: a bit for each place in the stack of guards. A bit counts
 * only for a guard that is no newer than `stamp`. A pointer that was made from a number may be based on any;
 * it has a bit, but no stamp. */
typedef struct {
    uint32_t guards, stamp;
} Lineage;

/* One lane of a value. */
typedef struct {
    IrBits bits;
    IrBits undef;    /* the bits that are only a sample */
    uint32_t poison; /* the step at which it began, counted from 1; or 0 */
    union {
        uint32_t home;  /* of a pointer; 0 for that of its address */
        uint32_t limit; /* of an integer that has undef bits: it is less than this; or 0 */
    };
    Lineage lineage;
} Scalar;

/* What few bytes have. */
typedef struct {
    uint32_t poison, home;
    Lineage lineage;
    uint8_t width; /* of the number that it is part of, whose limit `home` then is; 0 for a pointer */
} ByteMark;

typedef struct {
    Lineage reader, writer; /* the last, with the newest guard of that time as the stamp */
    uint32_t mixed_readers; /* the guards under which it has been read both ways */
    bool is_invariant;      /* a load has promised that it keeps the value that it had */
    uint8_t invariant_value;
} ByteUse;

typedef enum {
    OBJECT_LOCAL,
    OBJECT_HEAP,
    OBJECT_GLOBAL,
    OBJECT_CONSTANT,
    OBJECT_EXTERNAL,
    OBJECT_FUNCTION
} ObjectKind;

typedef struct {
    uint32_t home;
    ObjectKind kind;
    bool alive;
    bool is_hidden; /* it is a local, and its function is in a tail call */
    uint8_t family; /* of the allocator that made it */
    uint64_t birth; /* the step at which it was made */
    uint64_t base, size, capacity;
    const char *name;  /* or NULL */
    uint32_t function; /* its index, for OBJECT_FUNCTION */
    uint32_t next_free;
    uint8_t *bytes, *undef;
    /* Each of these has an entry for each byte, or is NULL. */
    ByteMark *marks;
    uint16_t *tags; /* the !tbaa of the last store */
    ByteUse *uses;
} Object;

/* A getelementptr adds an operand times `stride`; or for a field, just `stride`. */
typedef struct {
    uint64_t stride;
    bool is_field;
} Stride;

/* An instruction, ready to run. A place is an index into its frame's scalars, or if it is negative, the
 * complement of one into its routine's constants. */
typedef struct {
    const IrValue *value;
    const IrFunction *function;
    uint32_t number; /* in the whole program, counted from 1 */
    int32_t out;
    uint32_t lanes;
    const int32_t *in;
    const Stride *strides;
    IrPieces pieces; /* of what it loads or stores */
    uint64_t size;   /* of that, or of one element of an alloca */
    /* If shortcuts.c may run it: its operation, and the widths of its first operand and its result. */
    IrOp shortcut;
    uint8_t width, result_width;
} Step;

typedef struct Interpreter Interpreter;
typedef struct LibraryFunction LibraryFunction;

/* A function, ready to run. */
typedef struct {
    const IrFunction *function;
    const LibraryFunction *native; /* for a declaration; NULL if it is not modelled */
    Step **blocks;
    int32_t *places; /* for each value */
    uint32_t frame_size;
    VEC(Scalar) constants;
    bool *is_late;   /* see ir_find_late_locals */
    uint32_t *calls; /* how many of it are under way, if it is norecurse; else NULL */
} Routine;

/* What the running functions have promised about memory: see the interpreter's fields of the same names. */
typedef struct {
    uint32_t guard_count;
    uint64_t oldest_writable;
} Restrictions;

/* Where the next variable argument lies: see arguments.c. */
typedef struct {
    uint32_t integer_offset, float_offset;
    uint64_t stack;
} ArgumentCursor;

typedef struct {
    const Routine *routine;
    const Step *step;
    uint32_t block;
    size_t first_scalar, first_local;
    uint64_t variable_arguments; /* the address of those that have no parameter; or 0 */
    ArgumentCursor first_variable_argument;
    Restrictions callers_restrictions;
} Activation;

typedef struct {
    uint32_t stamp, home;
    unsigned marks; /* noalias, and what may not be done through the argument */
} Guard;

typedef struct {
    Scalar function, argument;
    bool has_argument;
} ExitHandler;

enum { HOME_SLOT_BITS = 21, HOME_USE_BITS = 10, MOST_GUARDS = 32, STANDARD_STREAMS = 3 };

struct Interpreter {
    IrCase *program;
    const ProgramOptions *options;
    Arena *arena;
    Arena scratch; /* for one call of the library */
    Rng rng;
    jmp_buf stop;
    ProgramRun run;

    VEC(Routine *) routines; /* by the index of the function; NULL until it is called */
    VEC(const Step *) steps;
    VEC(Activation) activations;
    Scalar *scalars; /* of all the frames */
    size_t scalar_count, scalar_capacity;
    uint64_t oldest_writable; /* while a function that writes no memory runs, the step at which it began */
    unsigned calls_back;      /* from the library, that are under way */
    Column columns[5];

    VEC(Object) objects;
    /* a slot is exclusive-ored with this, so that each seed orders objects in its own way */
    uint32_t slot_order;
    uint32_t first_free, last_free, free_count;
    uint64_t bytes_held;
    VEC(uint32_t) locals; /* their slots */
    uint64_t *global_addresses;
    Guard guards[MOST_GUARDS];
    uint32_t guard_count, last_stamp;
    Map compatible_tags;

    uint64_t streams[STANDARD_STREAMS], errno_address, character_tables[3];
    struct random_data random; /* that of the host's C library */
    int32_t random_state[32];
    VEC(ExitHandler) exit_handlers;
};

/* stop.c. These do not return, but end the run. */
_Noreturn void stop_program(Interpreter *interpreter, ProgramEnd end, const char *format, ...) PRINTF_LIKE(3);
#define STOP_UNDEFINED(interpreter, ...) stop_program(interpreter, PROGRAM_UNDEFINED, __VA_ARGS__)
/* `what` is poison or undef. */
_Noreturn void stop_at_indefinite(Interpreter *interpreter, const Scalar *scalar, const char *what);

static inline IrBits scalar_defined(Interpreter *interpreter, const Scalar *scalar, const char *what) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an instruction has all its operands
    if (scalar->poison || scalar->undef)
        stop_at_indefinite(interpreter, scalar, what);
    return scalar->bits;
}

/* A length or a count. */
static inline uint64_t scalar_amount(Interpreter *interpreter, const Scalar *scalar, const char *what) {
    return ir_clamp_to_64_bits(scalar_defined(interpreter, scalar, what));
}

static inline Activation *current_activation(const Interpreter *interpreter) {
    return &interpreter->activations.items[interpreter->activations.count - 1];
}

/* Poison that begins at the current step. */
static inline Scalar fresh_poison(const Interpreter *interpreter) {
    return (Scalar){.poison = interpreter->activations.count ? current_activation(interpreter)->step->number
                                                             : UINT32_MAX};
}

/* Bits for what is undef: zeros, unless the run has a seed. */
static inline IrBits sample_bits(Interpreter *interpreter) {
    return interpreter->options->seed
               ? (IrBits)rng_next(&interpreter->rng) << 64 | rng_next(&interpreter->rng)
               : 0;
}

/* prepare.c */
const Routine *routine_of(Interpreter *interpreter, uint32_t function);
void create_globals(Interpreter *interpreter);

/* calls.c. Runs the function that `address` points to, with one scalar for each operand. */
Scalar call_back(Interpreter *interpreter, const Scalar *address, const Scalar *operands, unsigned count);

void release_locals(Interpreter *interpreter, size_t kept);

/* shortcuts.c. Runs the frame's steps for as long as they are ordinary, but no more than `most`, and returns
 * how many that was. */
uint64_t run_shortcuts(Interpreter *interpreter, Activation *frame, uint64_t most);
void prepare_shortcut(Step *step);

/* compute.c: whatever needs neither memory nor control flow. */
void compute_step(Interpreter *interpreter, const Step *step, const Scalar *const *in, Scalar *out);
/* Holds the lanes of a value to what its attributes promise. `what` names the value. */
void apply_promises(Interpreter *interpreter, const IrAttributes *promised, IrType type, Scalar *lanes,
                    const char *what);

/* objects.c. A new object is undef. Objects move when one is made, so pointers to them do not last. */
Object *object_new(Interpreter *interpreter, ObjectKind kind, uint64_t size, uint64_t alignment);
void object_make_undef(Interpreter *interpreter, Object *object);
void object_release(Interpreter *interpreter, Object *object);

/* NULL if the pointer has no provenance, or its object is long gone. */
static inline Object *object_of(const Interpreter *interpreter, const Scalar *pointer) {
    uint32_t home = pointer->home ? pointer->home : (uint32_t)(pointer->bits >> 32);
    uint32_t slot = (home >> HOME_USE_BITS) ^ interpreter->slot_order;
    Object *objects = interpreter->objects.items;
    return slot && slot < interpreter->objects.count && objects[slot].home == home ? &objects[slot] : NULL;
}

static inline bool object_allows(const Interpreter *interpreter, const Object *object, bool writes) {
    return !object->is_hidden &&
           (writes ? object->kind < OBJECT_CONSTANT && object->birth >= interpreter->oldest_writable
                   : object->kind < OBJECT_EXTERNAL);
}

/* A zeroed array with `each` bytes for every byte of the object. */
void *object_shadow(Interpreter *interpreter, const Object *object, size_t each);
void objects_free(Interpreter *interpreter);
/* Counts memory against the limit. */
void hold_bytes(Interpreter *interpreter, uint64_t more);

/* memory.c */

/* Bytes of an object that may be accessed. */
typedef struct {
    Object *object;
    uint64_t offset;
} Span;

Span memory_check(Interpreter *interpreter, const Scalar *pointer, uint64_t size, uint64_t alignment,
                  bool writes);
Scalar span_read(Span span, IrType scalar);
void span_write(Interpreter *interpreter, Span span, IrType scalar, const Scalar *value);
void memory_access(Interpreter *interpreter, const Step *step, const Scalar *const *in, Scalar *out);
void memory_copy(Interpreter *interpreter, const Scalar *to, const Scalar *from, uint64_t size,
                 bool may_overlap);
void memory_fill(Interpreter *interpreter, const Scalar *to, const Scalar *byte, uint64_t size);
void memory_offset(Interpreter *interpreter, const Step *step, const Scalar *const *in, Scalar *out);

/* arguments.c */
ArgumentCursor arguments_begin(const Interpreter *interpreter);
/* Returns the offset of the next argument, in an area of which `cursor->stack` is the size so far. */
uint64_t arguments_place(const Interpreter *interpreter, ArgumentCursor *cursor, IrType type,
                         bool is_in_memory);
uint64_t arguments_list_size(const Interpreter *interpreter);
void arguments_start_list(Interpreter *interpreter, Scalar list);
Scalar arguments_take(Interpreter *interpreter, Scalar list, IrType type);

/* aliasing.c */
void aliasing_guard(Interpreter *interpreter, Scalar *argument, IrType type, unsigned marks);
void aliasing_check(Interpreter *interpreter, Span span, uint64_t size, Lineage lineage, uint16_t tag,
                    bool writes);
/* After an access. A load with !invariant.load `promises` that the bytes never change. */
void aliasing_check_invariant(Interpreter *interpreter, Span span, uint64_t size, bool promises);
