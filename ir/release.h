/* The LLVM releases at which syntax or meaning changed. For operations and their flags, see ops.def,
 * and for attributes, attachments.def. */
#pragma once

enum {
    IR_OLDEST_RELEASE = 14,
    IR_DEFAULT_RELEASE = 22, /* for a pair or a generated module, unless the user names another */
    IR_NEWEST_RELEASE = 23,  /* a later one is taken to be like this one */

    IR_SINCE_OPAQUE_POINTERS = 15,
    IR_SINCE_POISON_METADATA = 16, /* breaking !range, !nonnull or !align was undefined behaviour before */
    IR_SINCE_MEMORY_ATTRIBUTE = 16,
    IR_SINCE_POISON_MASK = 17, /* an undefined lane of a shuffle's mask gave undef before */
    IR_SINCE_FREE_ZERO_GEP =
        17, /* with indices that are all zero, `inbounds` still needed a pointer in bounds before */

    IR_SINCE_VECTOR_RANGE_METADATA = 17,
    IR_SINCE_NAN_RULES = 18, /* any NaN could be the result before */
    IR_SINCE_FIXPOINT_CHECK = 18,
    IR_SINCE_SPLAT_SYNTAX = 20, /* LLVM prints it from here on */
    IR_SINCE_CAPTURES_ATTRIBUTE = 21,
    IR_SINCE_UNSPECULATED_ALIASING =
        21, /* a load that was moved to where it may not run kept its !tbaa and scopes before */
    IR_SINCE_ORDERED_MINNUM = 21, /* -0 is less than +0, and a signaling NaN may give a NaN */
    IR_SINCE_UNSIZED_LIFETIME = 22,
    IR_SINCE_POISON_DEAD_LOAD = 22, /* reading a local outside its lifetime was undefined behaviour before */
    IR_SINCE_NSZ_ON_OPERANDS = 23,  /* nsz could also change the sign of a zero result before */
    IR_SINCE_NSZ_BREAKS_TIES =
        23, /* on a minimum or a maximum, nsz only lets it take either of two opposite zeros */
    IR_SINCE_TRAPPING_VOLATILE_LOAD = 23, /* only a volatile store could fail to return before */
    IR_SINCE_NOFREE_BINDS_THREADS =
        23,                         /* a nofree function could have another thread do the freeing before */
    IR_SINCE_CONVERSION_FLAGS = 23, /* sitofp and uitofp may have fast-math flags */
    IR_SINCE_FLOAT_BITS = 23,       /* a float's own bits are written after f0x */
};
