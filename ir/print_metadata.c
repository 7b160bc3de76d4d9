/* Printing the metadata of an instruction or a global. */
#include "ir/aliasing.h"
#include "ir/attachments.h"
#include "ir/print.h"

#include <inttypes.h>

#include "base/hash.h"

/* Attaches a new node to the instruction, and begins its definition. */
static Text *attach(IrPrinter *printer, const char *kind) {
    text_printf(printer->text, ", !%s !%u", kind, printer->metadata_count);
    text_printf(&printer->metadata, "!%u = ", printer->metadata_count++);
    return &printer->metadata;
}

static void attach_number(IrPrinter *printer, const char *kind, uint64_t number) {
    if (number)
        text_printf(attach(printer, kind), "!{i64 %" PRIu64 "}\n", number);
}

void ir_print_ranges(IrPrinter *printer, const char *kind, const IrRange *ranges, unsigned count,
                     unsigned width) {
    Text *node = attach(printer, kind);
    for (unsigned i = 0; i < 2 * count; i++) {
        text_printf(node, "%si%u ", i ? ", " : "!{", width);
        ir_print_integer(node, i % 2 ? ranges[i / 2].high : ranges[i / 2].low, width);
    }
    text_add(node, "}\n");
}

unsigned ir_print_node(IrPrinter *printer, uint32_t node) {
    const IrCase *owner = printer->function->owner;
    Arena *arena = printer->text->arena;
    uint64_t key =
        hash_combine(map_pointer_key(owner),
                     hash_combine(node, hash_string(printer->entry_name ? printer->entry_name : "")));
    const unsigned *known = map_get(&printer->written, key);
    if (known)
        return *known;
    unsigned number = printer->metadata_count++;
    map_put(&printer->written, arena, key, ARENA_COPY(arena, unsigned, &number, 1));
    IrNode operands = owner->nodes.items[node - 1];
    Text line = {.arena = arena};
    text_printf(&line, "!%u = %s!{", number,
                operands.count && operands.items[0].node == node ? "distinct " : "");
    for (size_t i = 0; i < operands.count; i++) {
        IrNodeOperand operand = operands.items[i];
        text_add(&line, i ? ", " : "");
        if (operand.node)
            text_printf(&line, "!%u", ir_print_node(printer, operand.node));
        else if (operand.string)
            ir_print_string(&line, "!", operand.string, "");
        else
            text_printf(&line, "i64 %" PRIu64, operand.number);
    }
    text_printf(&printer->metadata, "%s}\n", text_string(&line));
    return number;
}

void ir_print_metadata(IrPrinter *printer, const IrValue *value) {
    for (const IrRowInfo *row = ir_rows; ir_has_alias_metadata(value) && row < ir_rows + ROW_NONE; row++)
        if (row->storage == STORED_NODE && value->nodes[row->bits] && value->op != OP_SCOPE)
            text_printf(printer->text, ", !%s !%u", row->name,
                        ir_print_node(printer, value->nodes[row->bits]));
    const IrAttributes *attributes = ir_attributes(value);
    if (attributes->metadata_range_count)
        ir_print_ranges(printer, "range", attributes->metadata_ranges, attributes->metadata_range_count,
                        value->type.width);
    if (value->flags & IR_PROGRESS) {
        unsigned self = printer->metadata_count;
        text_printf(attach(printer, "llvm.loop"), "distinct !{!%u, !{!\"llvm.loop.mustprogress\"}}\n", self);
    }
    if (value->op != OP_LOAD)
        return;
    for (IrRow row = ROW_NONE; attributes->marks && row--;)
        if (ir_rows[row].storage == STORED_MARK && ir_rows[row].places & ON_LOAD &&
            attributes->marks & ir_rows[row].bits)
            text_add(attach(printer, ir_rows[row].name), "!{}\n");
    attach_number(printer, ir_rows[ROW_ALIGN].name, attributes->alignment);
    attach_number(printer, ir_rows[ROW_DEREFERENCEABLE].name, attributes->dereferenceable);
    attach_number(printer, ir_rows[ROW_OR_NULL].name, attributes->dereferenceable_or_null);
}
