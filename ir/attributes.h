/* What attributes and metadata promise: of a value, and of what a function or a call does. Zeroed, they
 * promise nothing. */
#pragma once

#include "ir/type.h"

/* The values from `low` up to but without `high`, wrapping around. Equal ends make it empty. */
typedef struct {
    IrBits low, high;
} IrRange;

static inline bool ir_range_contains(IrRange range, IrBits bits, unsigned width) {
    return ((bits - range.low) & ir_all_ones(width)) < ((range.high - range.low) & ir_all_ones(width));
}

enum {
    IR_NOUNDEF = 1 << 0,
    IR_NONNULL = 1 << 1,
    IR_RETURNED = 1 << 2,
    IR_NO_READ = 1 << 3,            /* writeonly; with the next, readnone */
    IR_NO_WRITE = 1 << 4,           /* readonly */
    IR_NO_CAPTURE = 1 << 5,         /* nothing is accessed through a copy of the pointer afterwards */
    IR_NO_ADDRESS_CAPTURE = 1 << 6, /* nothing depends on the pointer's address */
    IR_CAPTURE_BY_RETURN = 1 << 7,  /* the two above do not bind the returned value */
    IR_ZEROEXT = 1 << 8,            /* these three only matter to the calling convention */
    IR_SIGNEXT = 1 << 9,
    IR_INREG = 1 << 10,
    IR_HAS_RANGE = 1 << 11,
    IR_MAY_TEST_NULL =
        1 << 12, /* despite IR_NO_ADDRESS_CAPTURE, whether the pointer is null may be captured */
    IR_NOALIAS = 1 << 13,
    IR_WRITABLE = 1 << 14,
    IR_DEAD_ON_UNWIND = 1 << 15,
    IR_DEAD_ON_RETURN = 1 << 16,
    IR_BYVAL = 1 << 17, /* these two have a `pointee` */
    IR_SRET = 1 << 18,
    IR_ALLOCPTR = 1 << 19, /* these two only describe an allocator */
    IR_ALLOCALIGN = 1 << 20,
    IR_READ_CAPTURE = 1 << 21, /* nothing is written through a copy of the pointer afterwards */

    IR_NOT_FREED = 1 << 22,
    IR_INVARIANT = 1 << 23, /* of a load: the memory never changes */

    IR_CAPTURE_MARKS = IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE | IR_CAPTURE_BY_RETURN | IR_MAY_TEST_NULL,
};

typedef struct {
    uint32_t marks;
    uint32_t excluded_classes; /* nofpclass */
    uint64_t alignment, dereferenceable, dereferenceable_or_null;
    uint64_t dead_bytes; /* of a dead_on_return that has a size */
    IrRange range;
    /* The ranges of !range metadata, one of which must hold the value. */
    const IrRange *metadata_ranges;
    uint32_t metadata_range_count;
    uint32_t initialized_count; /* of the ranges of bytes in `initializes` */
    const IrRange *initialized;
    const IrType *pointee; /* or NULL */
} IrAttributes;

enum {
    IR_NORETURN = 1 << 0,
    IR_WILLRETURN = 1 << 1,
    IR_MUSTPROGRESS = 1 << 2,
    IR_NOUNWIND = 1 << 3,
    IR_NOFREE = 1 << 4,
    IR_NOSYNC = 1 << 5,
    IR_NORECURSE = 1 << 6,
    IR_NOCALLBACK = 1 << 7,
    IR_SPECULATABLE = 1 << 8,
    IR_NULL_IS_VALID = 1 << 9,
    IR_EFFECT_MARKS = 10,
};

/* Kinds of access to memory. Each place has a bit for reading and, above it, one for writing. */
enum {
    IR_READS_ARGUMENTS = 1 << 0,
    IR_WRITES_ARGUMENTS = 1 << 1,
    IR_READS_INACCESSIBLE = 1 << 2,
    IR_WRITES_INACCESSIBLE = 1 << 3,
    IR_READS_OTHER = 1 << 4,
    IR_WRITES_OTHER = 1 << 5,
    IR_READS = IR_READS_ARGUMENTS | IR_READS_INACCESSIBLE | IR_READS_OTHER,
    IR_WRITES = IR_READS << 1,
};

typedef struct {
    uint32_t marks;
    uint32_t forbidden; /* the accesses that memory(...) rules out */
    const char *hints;  /* attributes that steer the optimizer and mean nothing else, as text; or NULL */
    /* The text of those with a meaning that has no field here: vscale_range, the denormal mode, what
     * describes an allocator, and a memory(...) that sets errno or a target's own state apart. Or NULL. */
    const char *traits;
} IrEffects;

/* What follows that beginning of one of the traits; or NULL. */
const char *ir_find_trait(const IrEffects *effects, const char *beginning);

extern const IrAttributes ir_no_attributes;

bool ir_attributes_equal(const IrAttributes *one, const IrAttributes *other);
/* Copies `count` of them; NULL stays NULL. */
IrAttributes *ir_attributes_copy(const IrAttributes *attributes, size_t count, Arena *arena);
/* Can they turn a value into poison? */
bool ir_attributes_can_poison(const IrAttributes *attributes);
/* Is the integer within `range` and the ranges of the metadata? */
bool ir_attributes_allow_integer(const IrAttributes *attributes, IrBits bits, unsigned width);
/* Do they make undef and poison undefined behaviour? */
bool ir_attributes_demand_defined(const IrAttributes *attributes);

/* Each attribute is printed with a space before it, in the syntax of `release`. Metadata is not printed. */
void ir_print_attributes(Text *text, const IrAttributes *attributes, IrType type, unsigned release);
void ir_print_effects(Text *text, const IrEffects *effects, unsigned release);
/* In decimal, as a signed number. */
void ir_print_integer(Text *text, IrBits bits, unsigned width);
