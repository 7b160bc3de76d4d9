/* The functions of the C library, and the intrinsics, that the interpreter carries out itself. */
#pragma once

#include "oracle/interpreter/state.h"

/* One call of such a function. */
typedef struct {
    Interpreter *interpreter;
    const IrFunction *callee;
    const Scalar *operands; /* their lanes, one after another */
    unsigned count;         /* of lanes */
    int variant;
    const Step *step; /* of a direct call; else NULL */
} LibraryCall;

struct LibraryFunction {
    const char *names; /* an intrinsic's is without its types */
    Scalar (*run)(const LibraryCall *call);
    unsigned least_operands;
    int variant; /* tells apart the functions that share `run` */
};

typedef struct {
    const LibraryFunction *items;
    size_t count;
} Natives;

extern const Natives natives_of_runtime, natives_of_streams, natives_of_strings, natives_of_math;

/* library.c. NULL if the function is not modelled. */
const LibraryFunction *library_find(const IrFunction *function, Arena *arena);
/* Runs the constructors, @main and the handlers for exit. It ends by stopping the program. */
_Noreturn void library_run_main(Interpreter *interpreter);

/* An argument that the declaration leaves out is taken for an int. */
static inline IrType native_type(const LibraryCall *call, unsigned index) {
    return index < call->callee->argument_count ? ir_value(call->callee, index)->type : ir_integer(32);
}

static inline uint64_t native_number(const LibraryCall *call, unsigned index) {
    return scalar_amount(call->interpreter, &call->operands[index], "an argument of the C library");
}

static inline Scalar native_result(const LibraryCall *call, uint64_t number) {
    return (Scalar){.bits = number & ir_all_ones(call->callee->result.width)};
}

static inline Scalar pointer_plus(Scalar pointer, uint64_t offset) {
    pointer.bits = (uint64_t)pointer.bits + offset;
    return pointer;
}

/* llvm.load.relative adds 32 bits to an address, which would not reach another object here. So such an offset
 * is the index of a global, above a place in it. */
enum { RELATIVE_PLACE_BITS = 12 };

static inline uint32_t relative_offset(uint32_t global, uint64_t place) {
    return global << RELATIVE_PLACE_BITS | (uint32_t)place % (1U << RELATIVE_PLACE_BITS);
}

/* strings.c. The bytes up to a NUL, or `most` of them, as a string that lasts until the call ends. */
const char *library_read_string(Interpreter *interpreter, Scalar pointer, uint64_t most);
/* The same for so many bytes, whatever they are. Padding may be among them, so undef is no fault. */
const char *library_read_bytes(Interpreter *interpreter, Scalar pointer, uint64_t size);
/* Stops the program if the two share a byte. */
void library_forbid_overlap(const LibraryCall *call, Scalar one, uint64_t size, Scalar other,
                            uint64_t other_size);
void library_write_bytes(Interpreter *interpreter, Scalar pointer, const void *bytes, uint64_t size);

/* runtime.c. Does nothing if the number is 0. */
void library_set_errno(const LibraryCall *call, int number);
/* Runs the handlers, and stops the program. */
_Noreturn void library_exit(Interpreter *interpreter, int code);
