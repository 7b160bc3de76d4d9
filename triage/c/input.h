/* Finding an input that a C program can give to a case, and on which a target goes wrong. */
#pragma once

#include "triage/triage.h"

/* An array that an argument points into, or a global. */
typedef struct {
    const IrGlobal *global; /* or NULL */
    uint64_t base, size;
    const IrLane *bytes;
} CObject;

typedef struct {
    const IrLane *arguments; /* all lanes in order. A pointer's lowest 64 bits are its address */
    VEC(CObject) objects;
} CInput;

/* Looks for a counterexample without undef or poison, also among arrays that end where the source's accesses
 * do. `hint` is an earlier verdict, whose input is tried first; or NULL. */
Verdict c_refute(const Triage *triage, const IrCase *source, const IrCase *target, Effort effort,
                 const Verdict *hint, Arena *arena);
/* False if a C program cannot give the input of that counterexample. */
bool c_input_of_verdict(const Triage *triage, const IrCase *source, Verdict *verdict, CInput *input,
                        Arena *arena);
/* The same for these arguments, of which each pointer gets an array of its own. */
bool c_input_of_arguments(const Triage *triage, const IrCase *source, const IrLane *arguments, CInput *input,
                          Arena *arena);
