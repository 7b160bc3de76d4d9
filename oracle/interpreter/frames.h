/* What running a function and calling one have in common. */
#pragma once

#include "oracle/interpreter/library.h"

static inline Scalar *scalar_at(const Interpreter *interpreter, const Activation *frame, int32_t place) {
    return place < 0 ? &frame->routine->constants.items[~place]
                     : &interpreter->scalars[frame->first_scalar + (size_t)place];
}

/* calls.c */
/* Returns the index of the first. All the scalars may move. */
size_t reserve_scalars(Interpreter *interpreter, size_t count);
Scalar make_local(Interpreter *interpreter, uint64_t size, uint64_t alignment, const char *name, bool alive);
/* Returns what held before. */
Restrictions restrict_memory(Interpreter *interpreter, bool forbids_writes);
void lift_restrictions(Interpreter *interpreter, Restrictions before);
/* A tail call may not access its caller's locals. Those of the callee come after `end`. */
void hide_locals(const Interpreter *interpreter, const Activation *caller, size_t end, bool hides);
void finish_step(Interpreter *interpreter, Activation *frame, Scalar *out);
/* The callee has left its result at `first`. */
void finish_call(Interpreter *interpreter, size_t first);
void begin_call(Interpreter *interpreter, const Step *step);
/* Leaves the result at the start of the frame, and returns where that is. */
size_t leave_function(Interpreter *interpreter, const Activation *frame);

/* control.c. Runs until the current function returns. */
void run_function(Interpreter *interpreter);
