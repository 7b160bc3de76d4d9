/* A record is the memory for one call of compiled code. The harness finds the arguments in it, and leaves the
 * result there.
 *
 *     header | arguments | result | counts of reads and writes, if it is watched | the objects
 *
 * All the records of a batch lie one after another in a file, which the harness maps at a fixed address. For
 * the call it copies the objects to a stage, where they end at a guard that cannot be accessed. The evaluator
 * has them at the same addresses, so a pointer is just a number to the harness.
 *
 *     how far the harness has got | the stage | the guard | the records */
#pragma once

#include "ir/ir.h"

/* A target with narrow pointers uses the lower half of it. */
#define RECORDS_ADDRESS UINT64_C(0x2050000000)

/* As offsets in the file. They suit the largest pages that the targets have. */
enum { STAGE_END = 1 << 16, FIRST_RECORD = 2 * STAGE_END };
enum { RECORD_ALIGNMENT = 64 };

typedef struct {
    uint32_t size; /* 0 ends the file */
    uint32_t function;
    uint32_t lacked_function; /* the code called something that this machine's libraries do not have */
    uint16_t memory_size;
    uint16_t is_watched; /* the accesses to its objects are counted: see watch.ll */
} RecordHeader;

/* An argument, the result, or a member of the result. Its lanes lie side by side, in whole bytes. */
typedef struct {
    IrType type;
    unsigned marks; /* of its attributes */
    uint32_t offset, lane_bytes;
} RecordSlot;

typedef VEC(RecordSlot) RecordSlots;

typedef struct {
    RecordSlots arguments, results;
    uint32_t memory, memory_size; /* of the objects, which end the record */
} RecordLayout;

/* The function's arguments are no aggregates, and its result holds none. */
RecordLayout record_layout(const IrFunction *function, Arena *arena);
/* The type that the slot has in the record. */
IrType record_slot_type(const RecordSlot *slot);

static inline uint32_t record_lane_offset(const RecordSlot *slot, unsigned lane) {
    return slot->offset + (lane * slot->lane_bytes);
}

/* Where the objects begin on the stage. */
static inline uint64_t record_memory_address(const RecordLayout *layout) {
    return RECORDS_ADDRESS + STAGE_END - layout->memory_size;
}

/* In a watched record, the count of the accesses that began at that byte of the objects. */
static inline uint32_t record_count_offset(const RecordLayout *layout, uint32_t byte, bool writes) {
    return layout->memory - ((writes ? 1 : 2) * layout->memory_size) + byte;
}

/* Only the bits that the lane's type has. */
IrBits record_get_lane(const uint8_t *record, const RecordSlot *slot, unsigned lane);
void record_set_lane(uint8_t *record, const RecordSlot *slot, unsigned lane, IrBits bits);
