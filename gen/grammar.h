/* The grammar as data: productions, and the profiles that weigh them. */
#pragma once

#include "gen/gen.h"

typedef enum { MAKES_INTEGER, MAKES_BOOLEAN, MAKES_FLOAT, MAKES_POINTER, MAKES_KINDS } Makes;

static inline Makes gen_makes(IrType type) {
    if (type.kind == IR_INTEGER)
        return type.width == 1 ? MAKES_BOOLEAN : MAKES_INTEGER;
    return type.kind == IR_FLOAT ? MAKES_FLOAT : MAKES_POINTER;
}

typedef enum {
    GROUP_PLAIN,
    GROUP_IDIOM,
    GROUP_SELECT,
    GROUP_UNDEF,
    GROUP_VECTOR,
    GROUP_CFG,
    GROUP_FLOAT,
    GROUP_MEMORY,
    GROUP_LOOP,
    GROUP_ARRAY,      /* loops over memory */
    GROUP_LONG,       /* whole algorithms, which a pass replaces by one operation */
    GROUP_MACHINE,    /* what back ends have one instruction for */
    GROUP_BUNDLE,     /* trees of work on vectors, to be split into lanes */
    GROUP_CALL,       /* the library, rarer intrinsics, and fast math. The oracle decides little of these */
    GROUP_MODULE,     /* other functions, and globals */
    GROUP_IDENTITY,   /* a shape for one fold each */
    GROUP_CONVENTION, /* calls of other functions, for the way in which a back end passes their arguments */
    GROUPS
} Group;

typedef struct {
    unsigned makes; /* a set of Makes */
    Group group;
    unsigned weight;
    const char *pattern; /* see pattern.h */
} Production;

/* 0 if it cannot make that kind. */
static inline unsigned gen_weight(const Production *production, Makes makes) {
    return (production->makes >> makes) & 1 ? production->weight : 0;
}

/* Which vectors a profile has. */
typedef enum {
    SHAPES_SMALL,
    SHAPES_LEGAL,   /* those that fill a register, or nearly do */
    SHAPES_BUNDLES, /* at the end they are split, into the same scalar work for each lane */
} GenShapes;

struct GenProfile {
    const char *name;
    unsigned share;          /* of the mix */
    unsigned since;          /* the first release that it works for */
    unsigned groups[GROUPS]; /* multiply the weights of the productions */
    Group theme; /* it makes each function's outermost production more often than not; GROUP_PLAIN for none */
    GenShapes shapes;
    /* In percent: */
    unsigned vectors, floats; /* of the functions */
    unsigned flags;           /* of the flags that an instruction could have */
    unsigned holes;           /* of vector constants: those with a hole, which is an undef or poison lane */
    unsigned undef;           /* of holes and the like: undef rather than poison */
    unsigned noundef;         /* of the arguments */
    /* Not in percent. A profile that has statements makes large functions, which are there to find crashes.
     */
    unsigned statements; /* at most, in a function */
    const char *large;   /* of one that has none: the profile that has, and is most like it */
};

/* Adds a production. If it is not valid, the grammar stays as it is. */
bool gen_add_production(Grammar *grammar, Production production, Error *error);

/* Adds the shapes of the case's expressions as productions, with the relations between their constants. Such
 * productions share a fixed part of the draws, and the oldest make way for new ones. False if the case has no
 * new shape. */
bool gen_learn(Grammar *grammar, const IrCase *subject);

/* profiles.c. The first is the mix, and the large ones come last. */
extern const GenProfile gen_profiles[];
extern const size_t gen_profile_count;
