/* The language that productions are written in. Types are worked out from the top down.
 *
 *   (add|sub x y)    one of these operations; operands that it does not take are ignored
 *   (icmp:eq x y)    with this predicate, or a close relative; fcmp is alike
 *   (zext:8 x)       from this width; so too for the other casts. See operations.c for bitcast
 *   (shufflevector:reverse x y), (extractelement:0 x)   with such a mask, or this index
 *   (add+nsw+nuw x y)   with these flags, and perhaps others. `fast` stands for all that a float may have
 *   (if c x y)       one of the constructs in constructs.c, which make blocks, touch memory or call
 *   t=(add x y)      names the result
 *   a ... z          a value: the same one wherever the letter has the same type
 *   _                a new value or a constant
 *   C D S T BIT ...  a constant from constants.c; so are undef, and U for undef or poison
 *   7 -1 0x55 0.5    a number, cut to the width
 *   [add C 1]        a constant that is computed from others */
#pragma once

#include "base/error.h"
#include "ir/ir.h"

typedef struct Generator Generator;
typedef struct Pattern Pattern;
typedef IrRef Construct(Generator *generator, const Pattern *pattern, IrType type);

typedef struct {
    const char *name;
    Construct *make;
    uint64_t operand_counts;         /* bit N is set if it can take N operands */
    unsigned since;                  /* the first release that it works for; or 0 */
    bool (*takes)(const char *word); /* is that a word for after its colon? NULL if it takes none */
} ConstructRow;

typedef enum {
    PATTERN_OPERATION,
    PATTERN_CONSTRUCT,
    PATTERN_VARIABLE,
    PATTERN_ANYTHING,
    PATTERN_CONSTANT, /* from here on, all are constants */
    PATTERN_NUMBER,
    PATTERN_COMPUTED,
} PatternKind;

struct Pattern {
    PatternKind kind;
    VEC(IrOp) ops;
    const char *word; /* after the colon; or NULL */
    int parameter;    /* what that word stands for in an operation; or -1 */
    IrFlags flags;
    const ConstructRow *construct;
    char letter; /* of a variable, or the name that it is given; or 0 */
    unsigned constant;
    IrBits integer; /* a number, as each kind of type has it */
    double real;
    VEC(Pattern) operands;
};

static inline bool pattern_is_constant(const Pattern *pattern) {
    return pattern->kind >= PATTERN_CONSTANT;
}

/* False, with an error that gives the column and the cause, if the text is not a pattern. */
bool pattern_parse(const char *text, Arena *arena, Pattern *pattern, Error *error);
