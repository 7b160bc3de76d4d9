/* Importing attributes.
 *
 * LLVM-C has no getter for an attribute's name, nor for a range. So each attribute is printed once, on a
 * scratch declaration, and we read that text. */
#include "compiler/import/importer.h"

const char *llvm_attribute_text(Module *module, LLVMAttributeRef attribute) {
    char *text = map_get(&module->attribute_texts, map_pointer_key(attribute));
    if (text)
        return text;
    if (!module->scratch_module)
        module->scratch_module = llvm.ModuleCreateWithNameInContext("", module->context);
    LLVMTypeRef type = llvm.FunctionType(llvm.VoidTypeInContext(module->context), NULL, 0, false);
    LLVMValueRef function = llvm.AddFunction(module->scratch_module, "f", type);
    llvm.AddAttributeAtIndex(function, LLVMAttributeReturnIndex, attribute);
    const char *printed = llvm_take_message(llvm.PrintValueToString(function), &module->arena);
    llvm.DeleteFunction(function);
    const char *start = printed + strcspn(printed, " ") + 1; /* after "declare" */
    text = arena_substring(&module->arena, start, (size_t)(strrchr(start, '@') - start) - strlen(" void "));
    map_put(&module->attribute_texts, &module->arena, map_pointer_key(attribute), text);
    return text;
}

LlvmAttributes llvm_attributes_at(LLVMValueRef holder, unsigned index, Arena *arena) {
    bool is_function = llvm.IsAFunction(holder);
    unsigned count =
        (is_function ? llvm.GetAttributeCountAtIndex : llvm.GetCallSiteAttributeCount)(holder, index);
    LlvmAttributes attributes = {ARENA_NEW(arena, LLVMAttributeRef, count), count, count};
    if (count)
        (is_function ? llvm.GetAttributesAtIndex : llvm.GetCallSiteAttributes)(holder, index,
                                                                               attributes.items);
    return attributes;
}

static StringList attribute_texts(Importer *importer, LLVMValueRef holder, unsigned index) {
    LlvmAttributes attributes = llvm_attributes_at(holder, index, importer->arena);
    StringList texts = {0};
    for (size_t i = 0; i < attributes.count; i++)
        VEC_PUSH(importer->arena, &texts, llvm_attribute_text(importer->module, attributes.items[i]));
    return texts;
}

static const char *attribute_name(Importer *importer, const char *text) {
    return string_before(importer->arena, text, "( =");
}

/* "range(i8 0, 9)" */
static void read_range(const char *arguments, IrAttributes *attributes) {
    arguments += strlen("i");
    unsigned width = (unsigned)import_decimal(&arguments, 32);
    arguments += strlen(" ");
    attributes->range.low = import_decimal(&arguments, width);
    arguments += strlen(", ");
    attributes->range.high = import_decimal(&arguments, width);
    attributes->marks |= IR_HAS_RANGE;
}

static bool read_captures(const char *arguments, IrAttributes *attributes) {
    static const struct {
        const char *text;
        unsigned marks;
    } spellings[] = {
        {"none)", IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE},
        {"address)", IR_NO_CAPTURE},
        {"provenance)", IR_NO_ADDRESS_CAPTURE},
        {"ret: address, provenance)", IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE | IR_CAPTURE_BY_RETURN},
        {"address, ret: address, provenance)", IR_NO_CAPTURE | IR_CAPTURE_BY_RETURN},
        {"address_is_null)", IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE | IR_MAY_TEST_NULL},
        {"address_is_null, ret: address, provenance)",
         IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE | IR_MAY_TEST_NULL | IR_CAPTURE_BY_RETURN},
        {"address, provenance)", 0},
        {"address, read_provenance)", IR_READ_CAPTURE},
        {"read_provenance)", IR_READ_CAPTURE | IR_NO_ADDRESS_CAPTURE},
        {"address, read_provenance, ret: address, provenance)", IR_READ_CAPTURE | IR_CAPTURE_BY_RETURN},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcmp(arguments, spellings[i].text) == 0) {
            attributes->marks |= spellings[i].marks;
            return true;
        }
    }
    return false;
}

static LLVMAttributeRef attribute_named(LLVMValueRef holder, unsigned index, const char *name) {
    unsigned kind = llvm.GetEnumAttributeKindForName(name, strlen(name));
    return (llvm.IsAFunction(holder) ? llvm.GetEnumAttributeAtIndex
                                     : llvm.GetCallSiteEnumAttribute)(holder, index, kind);
}

static uint64_t number_of(LLVMValueRef holder, unsigned index, const char *name) {
    return llvm.GetEnumAttributeValue(attribute_named(holder, index, name));
}

/* "initializes((0, 4), (8, 12))" */
static void read_initialized(Importer *importer, const char *arguments, IrAttributes *attributes) {
    StringList ends = string_split(importer->arena, arguments, "(), ");
    IrRange *ranges = ARENA_NEW(importer->arena, IrRange, ends.count / 2);
    for (size_t i = 0; i + 1 < ends.count; i += 2)
        ranges[i / 2] = (IrRange){import_decimal(&ends.items[i], 64), import_decimal(&ends.items[i + 1], 64)};
    attributes->initialized = ranges;
    attributes->initialized_count = (uint32_t)(ends.count / 2);
}

static bool read_pointee(Importer *importer, LLVMValueRef holder, unsigned index, const char *name,
                         IrAttributes *attributes) {
    IrType *pointee = ARENA_NEW(importer->arena, IrType, 1);
    if (!import_memory_type(importer, llvm.GetTypeAttributeValue(attribute_named(holder, index, name)),
                            pointee))
        return false;
    attributes->pointee = pointee;
    attributes->marks |= strcmp(name, "byval") == 0 ? IR_BYVAL : IR_SRET;
    return true;
}

static bool read_attribute(Importer *importer, LLVMValueRef holder, unsigned index, const char *text,
                           IrAttributes *attributes) {
    const char *name = attribute_name(importer, text);
    const char *arguments = text + strlen(name) + 1;
    IrRow row = ir_row_named(name, index == LLVMAttributeReturnIndex ? ON_RESULT : ON_PARAMETER);
    if (row == ROW_NONE)
        return strcmp(text, "nocapture") == 0 && read_captures("none)", attributes);
    if (row == ROW_DEAD_ON_RETURN && strcmp(text, name) != 0) {
        attributes->dead_bytes = (uint64_t)import_decimal(&arguments, 64);
        return true;
    }
    if (ir_rows[row].storage != STORED_FIELD) { /* a later release may give it an argument */
        attributes->marks |= strcmp(text, name) == 0 ? ir_rows[row].bits : 0;
        return strcmp(text, name) == 0;
    }
    if (row == ROW_RANGE)
        read_range(arguments, attributes);
    else if (row == ROW_INITIALIZES)
        read_initialized(importer, arguments, attributes);
    else if (row == ROW_BYVAL || row == ROW_SRET)
        return read_pointee(importer, holder, index, name, attributes);
    else if (row == ROW_CAPTURES)
        return read_captures(arguments, attributes);
    else
        return import_number(attributes, row, number_of(holder, index, name));
    return true;
}

bool import_number(IrAttributes *attributes, IrRow row, uint64_t number) {
    if (row == ROW_ALIGN)
        attributes->alignment = number;
    else if (row == ROW_DEREFERENCEABLE)
        attributes->dereferenceable = number;
    else if (row == ROW_OR_NULL)
        attributes->dereferenceable_or_null = number;
    else if (row == ROW_NOFPCLASS)
        attributes->excluded_classes = (uint32_t)number;
    else
        return false;
    return true;
}

bool import_attributes(Importer *importer, LLVMValueRef holder, unsigned index, IrAttributes *attributes) {
    StringList texts = attribute_texts(importer, holder, index);
    for (size_t i = 0; i < texts.count; i++)
        if (!read_attribute(importer, holder, index, texts.items[i], attributes) &&
            !import_is_lenient(importer))
            return FAIL(importer->error, "the attribute %s", texts.items[i]);
    return true;
}

/* "memory(read, argmem: readwrite)". We count errno as other memory, and a target's own state as inaccessible
 * memory. This is false if the attribute sets one of those apart. Their accesses are then added. */
static bool read_forbidden(Importer *importer, const char *text, uint32_t *forbidden) {
    bool is_exact = true;
    const unsigned arguments = IR_READS_ARGUMENTS | IR_WRITES_ARGUMENTS;
    const unsigned inaccessible = IR_READS_INACCESSIBLE | IR_WRITES_INACCESSIBLE;
    StringList words = string_split(importer->arena, text, "(), ");
    unsigned allowed = 0;
    const char *place = NULL;
    for (size_t i = 1; i < words.count; i++) {
        const char *word = words.items[i];
        if (string_ends_with(word, ":")) {
            place = word;
            continue;
        }
        unsigned everywhere = (string_starts_with(word, "read") ? IR_READS : 0U) |
                              (string_ends_with(word, "write") ? IR_WRITES : 0U);
        if (!place)
            allowed = everywhere;
        else if (strcmp(place, "argmem:") == 0)
            allowed = (allowed & ~arguments) | (everywhere & arguments);
        else if (strcmp(place, "inaccessiblemem:") == 0)
            allowed = (allowed & ~inaccessible) | (everywhere & inaccessible);
        else {
            unsigned counted_as =
                string_starts_with(place, "target_mem") ? inaccessible : IR_READS_OTHER | IR_WRITES_OTHER;
            is_exact &= !((everywhere ^ allowed) & counted_as);
            allowed |= everywhere & counted_as;
        }
    }
    *forbidden = (IR_READS | IR_WRITES) & ~allowed;
    return is_exact;
}

/* Any function may be named in "no-builtin-", and a mode that is switched off says nothing. */
static IrRow row_of_effect(const char *name, const char *text) {
    bool is_hint = string_starts_with(name, "\"no-builtin-") || string_ends_with(text, "-math\"=\"false\"") ||
                   string_ends_with(text, "-math\"=\"ieee,ieee\"") ||
                   string_ends_with(text, "-math\"=\"ieee\"");
    return is_hint ? ROW_FUNCTION_HINTS : ir_row_named(name, ON_FUNCTION);
}

bool import_effects(Importer *importer, LLVMValueRef holder, IrEffects *effects) {
    StringList texts = attribute_texts(importer, holder, (LLVMAttributeIndex)LLVMAttributeFunctionIndex);
    Text hints = {.arena = importer->arena};
    Text traits = {.arena = importer->arena};
    bool is_intrinsic = llvm.IsAFunction(holder) && llvm.GetIntrinsicID(holder);
    for (size_t i = 0; i < texts.count; i++) {
        const char *text = texts.items[i];
        IrRow row = row_of_effect(attribute_name(importer, text), text);
        if (row == ROW_MEMORY && !read_forbidden(importer, text, &effects->forbidden))
            row = ROW_MEMORY_APART;
        if (row == ROW_NONE && !is_intrinsic && !import_is_lenient(importer))
            return FAIL(importer->error, "the attribute %s", text);
        if (row == ROW_NONE)
            continue;
        effects->marks |= ir_rows[row].bits;
        if (ir_rows[row].role == ROLE_HINT || ir_rows[row].storage == STORED_TRAIT)
            text_printf(ir_rows[row].role == ROLE_HINT ? &hints : &traits, " %s", text);
    }
    effects->hints = hints.bytes;
    effects->traits = traits.bytes;
    return true;
}
