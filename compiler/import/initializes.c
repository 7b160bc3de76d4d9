/* The attribute `initializes`, which -O2 infers. It promises that some bytes are written through an argument
 * before they are read. Where the first block plainly does that, the promise is idle and can be left out. */
#include "compiler/import/importer.h"

enum { MAX_BYTES = 1024 };

/* The value that a pointer is a constant, small, forward distance from. */
static IrRef strip_offsets(const IrFunction *function, IrRef pointer, uint64_t *offset) {
    const IrLayout *layout = &function->owner->layout;
    for (const IrValue *gep; (gep = ir_value(function, pointer))->op == OP_GEP; pointer = gep->operands[0]) {
        const IrValue *index = ir_operand(function, gep, gep->operand_count - 1);
        if (gep->operand_count != 2 || gep->type.count || !ir_has_lane(index, LANE_DEFINED) ||
            index->type.width < 16 || index->lanes->bits > MAX_BYTES)
            break;
        *offset += (uint64_t)index->lanes->bits * ir_allocation_size(layout, *gep->element);
    }
    return pointer;
}

static bool may_read_through(const IrFunction *function, const IrValue *value, IrRef argument) {
    if (value->op != OP_LOAD && ir_ops[value->op].shape != SHAPE_TRANSFER)
        return value->op == OP_CALL;
    IrRef base = strip_offsets(function, value->operands[value->op != OP_LOAD], &(uint64_t){0});
    IrOp op = ir_value(function, base)->op;
    return base == argument || (op != OP_ARGUMENT && op != OP_ALLOCA && op != OP_GLOBAL);
}

static uint64_t bytes_written(const IrFunction *function, const IrValue *value) {
    if (value->op == OP_STORE)
        return ir_store_size(&function->owner->layout, ir_operand(function, value, 0)->type);
    bool transfers = value->op == OP_MEMSET || ir_ops[value->op].shape == SHAPE_TRANSFER;
    return transfers && ir_has_lane(ir_operand(function, value, 2), LANE_DEFINED)
               ? (uint64_t)ir_operand(function, value, 2)->lanes->bits
               : 0;
}

bool import_plainly_initializes(const IrFunction *function, IrRef argument, const char *attribute) {
    bool written[MAX_BYTES] = {0};
    const IrRefs *instructions = &function->blocks.items[0].instructions;
    for (size_t i = 0; i < instructions->count &&
                       !may_read_through(function, ir_value(function, instructions->items[i]), argument);
         i++) {
        const IrValue *value = ir_value(function, instructions->items[i]);
        uint64_t size = bytes_written(function, value);
        uint64_t offset = 0;
        if (!size || strip_offsets(function, value->operands[value->op == OP_STORE], &offset) != argument)
            continue;
        for (; size && offset < MAX_BYTES; size--)
            written[offset++] = true;
    }
    StringList ends = string_split(function->owner->arena, attribute + strlen("initializes"), "(), ");
    for (size_t i = 0; i + 1 < ends.count; i += 2) {
        IrBits low = import_decimal(&ends.items[i], 64);
        IrBits high = import_decimal(&ends.items[i + 1], 64);
        for (IrBits byte = low; byte != high; byte++)
            if (byte >= MAX_BYTES || !written[byte])
                return false;
    }
    return true;
}
