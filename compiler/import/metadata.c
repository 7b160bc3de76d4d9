/* Importing the metadata of instructions, globals and functions. */
#include "compiler/import/importer.h"

static LLVMValueRef *node_operands(Importer *importer, LLVMValueRef node, unsigned *count) {
    *count = llvm.GetMDNodeNumOperands(node);
    LLVMValueRef *operands = ARENA_NEW(importer->arena, LLVMValueRef, *count);
    llvm.GetMDNodeOperands(node, operands);
    return operands;
}

static bool import_ranges(Importer *importer, LLVMValueRef node, IrRef ref) {
    unsigned count = 0;
    const LLVMValueRef *ends = node_operands(importer, node, &count);
    IrRange *ranges = ARENA_NEW(importer->arena, IrRange, count / 2);
    for (unsigned i = 0; i < count; i++) {
        IrLane end = {0};
        if (!import_lanes(importer, ends[i], ir_with_count(ir_value(importer->function, ref)->type, 0), &end))
            return false;
        *(i % 2 ? &ranges[i / 2].high : &ranges[i / 2].low) = end.bits;
    }
    ir_edit_attributes(importer->function, ref)->metadata_ranges = ranges;
    ir_edit_attributes(importer->function, ref)->metadata_range_count = count / 2;
    return true;
}

/* Of a loop's properties, two are promises. The rest are hints to the loop passes. A node that does not begin
 * with itself describes no loop. */
static bool import_loop(Importer *importer, LLVMValueRef node, IrRef ref) {
    unsigned count = 0;
    const LLVMValueRef *properties = node_operands(importer, node, &count);
    for (unsigned i = 1; i < count && properties[0] == node; i++) {
        unsigned length = 0;
        const LLVMValueRef *words = properties[i] && llvm.IsAMDNode(properties[i])
                                        ? node_operands(importer, properties[i], &length)
                                        : NULL;
        const char *bytes = length && words[0] ? llvm.GetMDString(words[0], &length) : NULL;
        const char *name = bytes ? arena_substring(importer->arena, bytes, length) : "";
        if (strcmp(name, "llvm.loop.parallel_accesses") == 0)
            return FAIL(importer->error, "the metadata %s", name);
        if (strcmp(name, "llvm.loop.mustprogress") == 0)
            ir_value(importer->function, ref)->flags |= IR_PROGRESS;
    }
    return true;
}

static bool import_load_metadata(Importer *importer, IrRow row, LLVMValueRef node, IrAttributes *attributes) {
    unsigned count = 0;
    const LLVMValueRef *operands = node_operands(importer, node, &count);
    attributes->marks |= ir_rows[row].bits;
    return ir_rows[row].storage == STORED_MARK ||
           (count == 1 && operands[0] && llvm.IsAConstantInt(operands[0]) &&
            import_number(attributes, row, llvm.ConstIntGetZExtValue(operands[0])));
}

/* The name of a kind of metadata can only be had from the text of something that has it. */
static const char *metadata_kind(Importer *importer, LLVMValueRef holder, unsigned id) {
    Module *module = importer->module;
    const char *known = map_get(&module->metadata_kinds, id);
    if (known)
        return known;
    const char *text = llvm_take_message(llvm.PrintValueToString(holder), importer->arena);
    for (const char *at = text; (at = strstr(at, " !")); at++) {
        char *name = arena_substring(&module->arena, at + 2, strcspn(at + 2, " "));
        if (llvm.GetMDKindIDInContext(module->context, name, (unsigned)strlen(name)) == id) {
            map_put(&module->metadata_kinds, &module->arena, id, name);
            return name;
        }
    }
    return "?";
}

bool import_node(Importer *importer, LLVMValueRef node, uint16_t *number) {
    IrCase *result = importer->result;
    uint32_t known = import_recall(importer, node);
    *number = (uint16_t)(known == IR_NONE ? result->nodes.count + 1 : known);
    if (known != IR_NONE)
        return true;
    if (result->nodes.count == UINT16_MAX || !llvm.IsAMDNode(node))
        return FAIL(importer->error, "this much metadata on aliasing, or metadata in this form");
    unsigned count = 0;
    const LLVMValueRef *operands = node_operands(importer, node, &count);
    IrNode imported = {ARENA_NEW(importer->arena, IrNodeOperand, count), count, count};
    VEC_PUSH(importer->arena, &result->nodes, imported);
    import_remember(importer, node, *number);
    for (unsigned i = 0; i < count; i++) {
        unsigned length = 0;
        const char *bytes = operands[i] ? llvm.GetMDString(operands[i], &length) : "";
        uint16_t inner = 0;
        if (bytes)
            imported.items[i].string = arena_substring(importer->arena, bytes, length);
        else if (llvm.IsAConstantInt(operands[i]) && llvm.GetIntTypeWidth(llvm.TypeOf(operands[i])) <= 64)
            imported.items[i].number = llvm.ConstIntGetZExtValue(operands[i]);
        else if (!import_node(importer, operands[i], &inner))
            return false;
        imported.items[i].node = inner;
    }
    return true;
}

/* A tag with a fourth operand says that the memory never changes, or is in a newer format that has sizes. */
/* Nodes are compared by their contents, which do not tell two distinct ones apart. */
static bool has_distinct_node(Importer *importer, LLVMValueRef node, unsigned depth) {
    enum { DEEPEST = 256 };
    if (!node || !llvm.IsAMDNode(node) || import_recall(importer, node) != IR_NONE || llvm.IsAConstant(node))
        return false;
    if (depth == DEEPEST ||
        strstr(llvm_take_message(llvm.PrintValueToString(node), importer->arena), "> = distinct !{"))
        return true;
    unsigned count = 0;
    const LLVMValueRef *operands = node_operands(importer, node, &count);
    for (unsigned i = 0; i < count; i++)
        if (has_distinct_node(importer, operands[i], depth + 1))
            return true;
    return false;
}

static bool import_aliasing(Importer *importer, IrNodeKind kind, LLVMValueRef node, IrRef ref) {
    unsigned count = 0;
    const LLVMValueRef *operands = node_operands(importer, node, &count);
    if (kind == IR_TBAA && count != 3 && (count != 4 || !llvm.IsNull(operands[3])))
        return FAIL(importer->error, "!tbaa for constant memory, or with sizes");
    if ((kind == IR_TBAA || kind == IR_TBAA_STRUCT) && has_distinct_node(importer, node, 0))
        return FAIL(importer->error, "!tbaa with a distinct node");
    uint16_t number = 0;
    if (!import_node(importer, node, &number))
        return false;
    ir_value(importer->function, ref)->nodes[kind] = number;
    return true;
}

static bool import_attachment(Importer *importer, const char *kind, LLVMValueRef node, IrRef ref) {
    IrOp op = ir_value(importer->function, ref)->op;
    IrRow row = ir_row_named(kind, ON_METADATA | (op == OP_LOAD ? ON_LOAD : 0));
    if (row == ROW_RANGES)
        return import_ranges(importer, node, ref);
    if (row == ROW_PROGRESS)
        return import_loop(importer, node, ref);
    if (row != ROW_NONE && ir_rows[row].storage == STORED_NODE)
        return op == OP_SCOPE || import_aliasing(importer, ir_rows[row].bits, node, ref);
    return (row != ROW_NONE &&
            (ir_rows[row].role == ROLE_HINT ||
             import_load_metadata(importer, row, node, ir_edit_attributes(importer->function, ref)))) ||
           FAIL(importer->error, "the metadata !%s", kind);
}

bool import_metadata(Importer *importer, LLVMValueRef instruction, IrRef ref) {
    size_t count = 0;
    LLVMValueMetadataEntry *entries = llvm.InstructionGetAllMetadataOtherThanDebugLoc(instruction, &count);
    bool imported = true;
    for (unsigned i = 0; imported && i < count; i++) {
        const char *kind = metadata_kind(importer, instruction, llvm.ValueMetadataEntriesGetKind(entries, i));
        LLVMValueRef node =
            llvm.MetadataAsValue(importer->module->context, llvm.ValueMetadataEntriesGetMetadata(entries, i));
        imported = import_attachment(importer, kind, node, ref) || import_is_lenient(importer);
    }
    llvm.DisposeValueMetadataEntries(entries);
    return imported;
}

static bool import_addresses(Importer *importer, LLVMValueRef node, IrGlobal *global) {
    unsigned count = 0;
    const LLVMValueRef *operands = node_operands(importer, node, &count);
    IrType address = ir_integer(importer->result->layout.pointer_width);
    IrLane ends[2] = {0};
    if (count != COUNT_OF(ends))
        return FAIL(importer->error, "!absolute_symbol with several ranges");
    global->is_absolute = import_lanes(importer, operands[0], address, &ends[0]) &&
                          import_lanes(importer, operands[1], address, &ends[1]);
    global->addresses = (IrRange){ends[0].bits, ends[1].bits};
    return global->is_absolute;
}

bool import_symbol_metadata(Importer *importer, LLVMValueRef symbol, IrGlobal *global) {
    size_t count = 0;
    LLVMValueMetadataEntry *entries = llvm.GlobalCopyAllMetadata(symbol, &count);
    bool imported = true;
    for (unsigned i = 0; imported && i < count; i++) {
        const char *kind = metadata_kind(importer, symbol, llvm.ValueMetadataEntriesGetKind(entries, i));
        LLVMValueRef node =
            llvm.MetadataAsValue(importer->module->context, llvm.ValueMetadataEntriesGetMetadata(entries, i));
        IrRow row = ir_row_named(kind, ON_SYMBOL_METADATA);
        if (global && row == ROW_ABSOLUTE)
            imported = import_addresses(importer, node, global);
        else if (row != ROW_SYMBOL_HINTS && !import_is_lenient(importer))
            imported = FAIL(importer->error, "the metadata !%s", kind);
    }
    llvm.DisposeValueMetadataEntries(entries);
    return imported;
}
