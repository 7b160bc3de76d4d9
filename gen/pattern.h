/* The language that productions are written in. Types are worked out from the top down.
 *
 *   (add|sub x y)   one of these operations; operands that it does not take are ignored
 *   (icmp:eq x y)   with this predicate, or a close relative
 *   (if c x y)      one of the constructs in constructs.c, which make blocks or touch memory
 *   t=(add x y)     names the result
 *   a ... z         a value: the same one wherever the letter has the same type
 *   _               a new value or a constant
 *   C D S T BIT ... a constant from constants.c; so are 0, 1, -1, undef, and U for undef or poison */
#pragma once

#include "base/error.h"
#include "ir/ir.h"

typedef struct Generator Generator;
typedef struct Pattern Pattern;
typedef IrRef Construct(Generator *generator, const Pattern *pattern, IrType type);

struct Pattern {
    enum { PATTERN_OPERATION, PATTERN_CONSTRUCT, PATTERN_VARIABLE, PATTERN_ANYTHING, PATTERN_CONSTANT } kind;
    VEC(IrOp) ops;
    int predicate; /* or -1 */
    Construct *construct;
    char letter; /* of a variable, or the name that it is given; or 0 */
    unsigned constant;
    VEC(Pattern) operands;
};

/* False, with an error that gives the column and the cause, if the text is not a pattern. */
bool pattern_parse(const char *text, Arena *arena, Pattern *pattern, Error *error);
