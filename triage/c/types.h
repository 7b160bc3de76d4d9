/* Types and constants in C. Every integer is held as unsigned, and every pointer as `void *`. */
#pragma once

#include "ir/ir.h"

/* The types that a program has named so far. */
typedef struct {
    Text definitions;
    bool mixes_types; /* memory is accessed as more than one type, which C allows only with may_alias */
} CTypes;

bool c_has_type(IrType type);
/* Is it laid out in C's memory as it is in LLVM's? */
bool c_has_type_in_memory(IrType type);

/* These two define the type, if it is not one of C's own. */
const char *c_type(CTypes *types, IrType type, bool is_signed);
/* For an element of an array, or for a load or a store. */
const char *c_type_in_memory(CTypes *types, IrType type);

/* A pointer must be null. */
const char *c_literal(CTypes *types, IrType type, const IrLane *lanes, bool is_signed);
/* The same, for where its type is known. */
const char *c_initializer(CTypes *types, IrType type, const IrLane *lanes);
/* What follows a struct or an array to name one member. An array is wrapped in a struct, so that it can be a
 * value. */
const char *c_member(IrType whole, const char *index, Arena *arena);
