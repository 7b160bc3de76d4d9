/* A record is the memory for one call of compiled code. The harness finds the arguments in it, and leaves the
 * result there.
 *
 *     header | arguments | result | the objects that pointers point to
 *
 * A guarded record has its objects at the end of a page, and then a page that cannot be accessed. In a
 * watched one, the accesses to those objects are counted too: see watch.ll.
 *
 *     header | arguments | result | counts of writes | counts of reads | the objects | guard
 *
 * All the records of a batch lie one after another in a file, which the harness maps at a fixed address. A
 * pointer is therefore just a number to it. */
#pragma once

#include "ir/ir.h"

/* A target with narrow pointers uses the lower half of it. */
#define RECORDS_ADDRESS UINT64_C(0x2050000000)

/* The first record follows the number of bytes of those that are done. */
enum { RECORD_ALIGNMENT = 64, FIRST_RECORD = RECORD_ALIGNMENT, RECORD_PAGE = 4096 };

typedef enum { RECORD_PLAIN, RECORD_GUARDED, RECORD_WATCHED } RecordKind;

typedef struct {
    uint32_t size; /* 0 ends the file */
    uint32_t function;
    uint32_t lacked_function; /* the code called something that this machine's libraries do not have */
    uint32_t kind;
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
    uint32_t memory, memory_end; /* where the objects lie */
} RecordLayout;

/* The function's arguments are no aggregates, and its result holds none. */
RecordLayout record_layout(const IrFunction *function, Arena *arena);
/* The type that the slot has in the record. */
IrType record_slot_type(const RecordSlot *slot);

static inline uint32_t record_lane_offset(const RecordSlot *slot, unsigned lane) {
    return slot->offset + (lane * slot->lane_bytes);
}

/* In a watched record, the count of the accesses that began at that offset. */
static inline uint32_t record_count_offset(uint32_t offset, bool writes) {
    return offset - ((writes ? 2 : 1) * RECORD_PAGE);
}

/* Only the bits that the lane's type has. */
IrBits record_get_lane(const uint8_t *record, const RecordSlot *slot, unsigned lane);
void record_set_lane(uint8_t *record, const RecordSlot *slot, unsigned lane, IrBits bits);
