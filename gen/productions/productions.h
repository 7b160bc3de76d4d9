/* The built-in grammar, by topic: the shapes that optimizers match. Random code rarely holds them, so they
 * are spelled out. The generator then varies their flags, constants, operand order and uses, since the bugs
 * are in the near misses. gen/pattern.h has the language. */
#pragma once

#include "gen/grammar.h"

typedef struct {
    const Production *items;
    size_t count;
} Productions;

extern const Productions gen_integers, gen_comparisons, gen_selects, gen_vectors, gen_floats, gen_control,
    gen_loops, gen_accesses, gen_identities, gen_relations, gen_algorithms, gen_calls, gen_wrappers;

enum {
    I = 1 << MAKES_INTEGER,
    B = 1 << MAKES_BOOLEAN,
    F = 1 << MAKES_FLOAT,
    P = 1 << MAKES_POINTER,
    ANY = I | B | F
};

#define ARITH "add|add|sub|mul"
#define LOGIC "and|or|xor"
#define SHIFT "shl|shl|lshr|ashr"
#define DIVIDE "udiv|sdiv|urem|srem"
#define BINARY "add|sub|mul|and|or|xor"
#define MINMAX "smin|smax|umin|umax"
#define SATURATE "uadd.sat|sadd.sat|usub.sat|ssub.sat"
#define FUNNEL "fshl|fshr"
#define COUNT "ctlz|cttz|ctpop"
#define EXTEND "zext|sext"
#define OVERFLOW \
    "uadd.with.overflow|sadd.with.overflow|usub.with.overflow|ssub.with.overflow|umul.with.overflow|smul.with.overflow"
#define REDUCE                                                                                  \
    "vector.reduce.add|vector.reduce.mul|vector.reduce.and|vector.reduce.or|vector.reduce.xor|" \
    "vector.reduce.smin|vector.reduce.smax|vector.reduce.umin|vector.reduce.umax"
#define FARITH "fadd|fadd|fsub|fmul|fmul|fdiv"
#define FMINMAX "minnum|maxnum|minimum|maximum|minimumnum|maximumnum"
