/* An input: the arguments of a run, and the world outside the function, which is memory and unknown callees.
 *
 * A pointer is an address with a provenance in the bits above 64. The provenance is the number of the object
 * that the pointer may access, and tags that say which arguments of the running functions it is based on. */
#pragma once

#include "base/hash.h"
#include "ir/ir.h"

enum {
    OBJECT_NONE = 0,          /* null's; then come the globals, then the caller's other objects */
    OBJECT_FIRST_LOCAL = 512, /* allocas */
    LOCAL_SPACING_BITS = 22,  /* where it does not matter, a local lies at its number, shifted by this */
    OBJECT_BITS = 10,
    OBJECT_LIMIT = 1 << OBJECT_BITS,

    TAG_ARGUMENT = 1, /* the others repeat what that argument's attributes forbid */
    TAG_NO_READ = 2,
    TAG_NO_WRITE = 4,
    TAG_NO_CAPTURE = 8,
    TAG_NO_RETURN = 16, /* not even by being returned */
    TAG_BITS = 5,
    TAGGED_DEPTHS = 4, /* each depth of calls, up to this one, has its own tags */

    FIRST_SECRET_BIT = OBJECT_BITS + (TAG_BITS * TAGGED_DEPTHS),
    /* Each of the highest bits stands for one argument of one call: see aliasing.h. */
    FIRST_IDENTITY_BIT = FIRST_SECRET_BIT + 3,
    IDENTITY_BITS = 24,
    PROVENANCE_BITS = FIRST_IDENTITY_BIT + IDENTITY_BITS,
};

typedef uint64_t Provenance;

/* These tags follow those of all depths. They repeat what the target promises about the address of one of the
 * entry's arguments, where the source does not promise it. */
#define TAG_SECRET_ADDRESS ((Provenance)1 << FIRST_SECRET_BIT)
#define TAG_SECRET_NULLNESS (TAG_SECRET_ADDRESS << 1)
#define TAG_SECRET_FROM_CALLER (TAG_SECRET_ADDRESS << 2) /* the address may not be returned either */

static inline Provenance tags_at_depth(Provenance tags, unsigned depth) {
    return depth < TAGGED_DEPTHS ? tags << (OBJECT_BITS + (TAG_BITS * depth)) : 0;
}

static inline IrBits pointer_make(Provenance provenance, uint64_t address) {
    return (IrBits)provenance << 64 | address;
}

static inline Provenance provenance_of(IrBits pointer) {
    return (Provenance)(pointer >> 64);
}

static inline unsigned pointer_object(IrBits pointer) {
    return provenance_of(pointer) % OBJECT_LIMIT;
}

static inline bool points_to_local(IrBits pointer) {
    return pointer_object(pointer) >= OBJECT_FIRST_LOCAL;
}

/* What one call of an unknown function does. Breaking a promise, of any attribute, is undefined behaviour. */
typedef uint64_t Behaviour;
enum {
    DOES_NOT_RETURN = 1 << 0,
    DOES_UNWIND = 1 << 1,
    DOES_READ_INACCESSIBLE = IR_READS_INACCESSIBLE,
    DOES_WRITE_INACCESSIBLE = IR_WRITES_INACCESSIBLE,
    DOES_READ_OTHER = IR_READS_OTHER,
    DOES_WRITE_OTHER = IR_WRITES_OTHER,
    DOES_FREE = 1 << 6,        /* only if it writes */
    DOES_SYNCHRONIZE = 1 << 7, /* only if it accesses memory */
    DOES_CALL_BACK = 1 << 8,
    DOES_RECURSE = 1 << 9, /* it calls back a function that is running */

    /* For each operand that is a pointer: */
    DOES_READ_THROUGH = 1,
    DOES_WRITE_THROUGH = 2,
    DOES_CAPTURE = 4,
    BEHAVIOUR_FIRST_OPERAND_BIT = 16,
    BEHAVIOUR_BITS_PER_OPERAND = 3,
    BEHAVIOUR_OPERANDS = 16,
};

static inline Behaviour behaviour_for_operand(unsigned does, unsigned operand) {
    unsigned slot = operand % BEHAVIOUR_OPERANDS;
    return (Behaviour)does << (BEHAVIOUR_FIRST_OPERAND_BIT + (BEHAVIOUR_BITS_PER_OPERAND * slot));
}

typedef struct {
    uint64_t base, size;
    bool alive, writable;
    bool is_private; /* an internal variable, to which no pointer from outside leads */
} WorldObject;

static inline bool object_contains(WorldObject object, uint64_t address, uint64_t size) {
    return address >= object.base && size <= object.size && address - object.base <= object.size - size;
}

typedef struct {
    uint32_t epoch; /* 0: it is there at the start. n: the n-th call writes it */
    uint16_t object;
    uint64_t address;
    uint8_t bits;
    uint16_t pointee; /* if it is part of a pointer, that pointer's object */
    bool poison;
} WorldByte;

typedef struct {
    Behaviour behaviour;
    const IrLane *result;
    unsigned lane_count;
} WorldCall;

/* What a function that writes nothing returns, for the operands that hash to `key`. */
typedef struct {
    uint64_t key;
    const IrLane *result;
} WorldAnswer;

typedef struct {
    uint64_t seed; /* what the lists leave open is made up from it; with 0 it is all zeros */
    const WorldObject *objects;
    unsigned object_count;
    VEC(WorldByte) bytes;
    VEC(WorldCall) calls;
    VEC(WorldAnswer) answers;
} World;

static inline uint64_t world_hash_lane(uint64_t key, IrType type, IrBits bits) {
    return hash_combine(hash_combine(key, (uint64_t)bits),
                        type.kind == IR_POINTER ? pointer_object(bits) : (uint64_t)(bits >> 64));
}

/* A value for the target to choose: at an undef, a freeze or a NaN. */
typedef struct {
    const IrValue *site;
    unsigned lane;
    IrBits bits;
} Hint;

typedef struct {
    IrLane *arguments; /* the lanes of all of them, in order */
    World world;
    VEC(Hint) hints;
} Input;
