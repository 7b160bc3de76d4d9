/* How the memory behind a pointer is accessed, which decides how it is declared in C. */
#pragma once

#include "ir/ir.h"

/* A zeroed one stands for none. */
typedef struct {
    IrType type; /* of one of them */
    bool are_mixed;
    uint64_t alignment; /* the largest */
} CAccesses;

/* Adds the loads and stores through that argument or value of the function. */
void c_add_accesses(CAccesses *accesses, const IrFunction *function, IrRef pointer, Arena *arena);
/* What a load or a store moves. */
IrType c_type_accessed_by(const IrFunction *function, const IrValue *access);
