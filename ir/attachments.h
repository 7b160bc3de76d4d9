/* Attachments: all that can stand on a parameter, an instruction, a function or a global. Each kind is a row
 * of attachments.def. */
#pragma once

#include "ir/ir.h"

typedef enum {
#define ROW(id, ...) ROW_##id,
#include "ir/attachments.def"
#undef ROW
    ROW_NONE
} IrRow;

/* A set of rows. */
typedef IrBits IrRows;
#define ROWS_OF(id) ((IrRows)1 << ROW_##id)

typedef enum {
    ROLE_PROMISE, /* to break it gives poison or undefined behaviour, so it may be dropped */
    ROLE_ABI,     /* a caller and a callee, or two modules, must agree on it */
    ROLE_MODE,    /* it changes what the code means */
    ROLE_HINT,
} IrRole;

enum {
    ON_PARAMETER = 1 << 0, /* or on an operand of a call */
    ON_RESULT = 1 << 1,
    ON_FUNCTION = 1 << 2, /* or on a call */
    ON_LOAD = 1 << 3,     /* as metadata */
    ON_METADATA = 1 << 4, /* of any instruction */
    ON_KEYWORD = 1 << 5,  /* of an instruction */
    ON_GLOBAL = 1 << 6,
    ON_SYMBOL_METADATA = 1 << 7,
};

typedef enum {
    STORED_MARK,     /* `bits` of IrAttributes.marks */
    STORED_FIELD,    /* a field of IrAttributes, together with any `bits` of its marks */
    STORED_EFFECT,   /* `bits` of IrEffects.marks */
    STORED_ACCESSES, /* IrEffects.forbidden */
    STORED_TRAIT,    /* text in IrEffects.traits */
    STORED_NODE,     /* IrValue.nodes[bits] */
    STORED_FLAG,     /* `bits` of IrValue.flags */
    STORED_OWN,      /* another field of IrValue */
    STORED_PROPERTY, /* a field of IrGlobal */
    STORED_NONE,
} IrStorage;

typedef struct {
    const char *name;
    IrRole role;
    unsigned places;
    unsigned kinds; /* of the types that it goes with: a set, with bit k for IrKind k */
    unsigned since;
    IrStorage storage;
    uint32_t bits;
} IrRowInfo;

extern const IrRowInfo ir_rows[ROW_NONE];

/* The first row that has the name and may stand in one of the places; or ROW_NONE. */
IrRow ir_row_named(const char *name, unsigned places);
/* Takes the first row out of a set that is not empty. */
IrRow ir_take_row(IrRows *rows);
IrRows ir_rows_with_role(IrRole role);
bool ir_row_fits(IrRow row, IrType type, unsigned release);

/* Where attachments stand. Any of the parts may be NULL. */
typedef struct {
    const IrAttributes *attributes;
    const IrEffects *effects;
    const IrValue *instruction; /* only its flags and metadata count, and not its attributes and effects */
    const IrGlobal *global;
    const IrCase *owner; /* of the instruction's metadata */
    IrType type;         /* of the value that has the attributes */
} IrHolder;

/* Hints are left out. */
IrRows ir_rows_on(IrHolder holder);
/* Much as LLVM prints it. Two holders have the same text just if they say the same. */
const char *ir_row_text(IrHolder holder, IrRow row, Arena *arena);
/* Does `strong` say all that this row of `weak` does? */
bool ir_row_is_implied(IrHolder strong, IrHolder weak, IrRow row, Arena *arena);

void ir_drop_attributes(IrAttributes *attributes, IrRows rows);
void ir_drop_effects(IrEffects *effects, IrRows rows, Arena *arena);
