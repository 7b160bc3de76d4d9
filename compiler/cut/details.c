/* Cuts that leave the code as it is: metadata, attributes, keywords and names. */
#include "compiler/cut/cuts.h"

#include <ctype.h>

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '.' || character == '_';
}

/* ", !tbaa !5" after an instruction or a global, or "!prof !7 " before a body. */
static size_t span_of_attachment(const char *at, bool starts_line) {
    const char *end = at + (string_starts_with(at, ", ") ? 2 : 0);
    if (starts_line || *end != '!' || !isalpha((unsigned char)end[1]))
        return 0;
    for (end++; is_name_character(*end);)
        end++;
    return string_starts_with(end, " !") && isdigit((unsigned char)end[2])
               ? (size_t)(end - at) + 2 + strspn(end + 2, "0123456789")
               : 0;
}

/* The function's own index is -1, then come the result and the parameters. */
static const unsigned first_index = (unsigned)LLVMAttributeFunctionIndex;

static unsigned count_attributes(LLVMValueRef value) {
    bool is_function = llvm.IsAFunction(value);
    if (is_function ? llvm.GetIntrinsicID(value) : !llvm.IsACallInst(value) && !llvm.IsAInvokeInst(value))
        return 0;
    unsigned count = 0;
    unsigned end = 1 + (is_function ? llvm.CountParams : llvm.GetNumArgOperands)(value);
    for (unsigned index = first_index; index != end; index++)
        count += (is_function ? llvm.GetAttributeCountAtIndex : llvm.GetCallSiteAttributeCount)(value, index);
    return count;
}

static void drop_attribute(Module *module, Place place) {
    unsigned index = first_index;
    LlvmAttributes attributes = llvm_attributes_at(place.value, index, &module->arena);
    for (; place.index >= attributes.count;
         attributes = llvm_attributes_at(place.value, ++index, &module->arena))
        place.index -= (unsigned)attributes.count;
    LLVMAttributeRef attribute = attributes.items[place.index];
    bool is_function = llvm.IsAFunction(place.value);
    unsigned length = 0;
    const char *key =
        llvm.IsStringAttribute(attribute) ? llvm.GetStringAttributeKind(attribute, &length) : NULL;
    if (key)
        (is_function ? llvm.RemoveStringAttributeAtIndex
                     : llvm.RemoveCallSiteStringAttribute)(place.value, index, key, length);
    else
        (is_function ? llvm.RemoveEnumAttributeAtIndex : llvm.RemoveCallSiteEnumAttribute)(
            place.value, index, llvm.GetEnumAttributeKind(attribute));
}

static unsigned has_extras(LLVMValueRef value) {
    return (llvm.IsAFunction(value) || llvm.IsAGlobalVariable(value)) &&
           (llvm.GetComdat(value) || llvm.GetSection(value));
}

static void drop_extras(Module *module, Place place) {
    (void)module;
    llvm.SetComdat(place.value, NULL);
    llvm.SetSection(place.value, "");
}

static unsigned has_personality(LLVMValueRef value) {
    return llvm.IsAFunction(value) && llvm.HasPersonalityFn(value);
}

static void drop_personality(Module *module, Place place) {
    (void)module;
    llvm.SetPersonalityFn(place.value, NULL);
}

static size_t span_of_keyword(const char *at, bool starts_line) {
    static const char keywords[] =
        "nuw nsw exact disjoint nneg samesign inbounds nusw fast reassoc nnan ninf nsz arcp contract afn volatile weak "
        "tail musttail notail sideeffect dso_local unnamed_addr local_unnamed_addr hidden protected internal private "
        "linkonce linkonce_odr weak_odr available_externally thread_local";
    char word[32] = {0};
    size_t length = strcspn(at, " \n");
    if (starts_line || length >= sizeof word)
        return 0;
    return string_in_list(memcpy(word, at, length), keywords) ? length : 0;
}

static unsigned has_long_name(LLVMValueRef value) {
    size_t length = 0;
    const char *name = llvm.IsAGlobalValue(value) ? llvm.GetValueName2(value, &length) : "";
    return length > strlen("callee1") && !string_starts_with(name, "llvm.");
}

static void set_name(LLVMValueRef value, const char *name) {
    if (llvm.GetTypeKind(llvm.TypeOf(value)) != LLVMVoidTypeKind)
        llvm.SetValueName2(value, name, strlen(name));
}

static void shorten_name(Module *module, Place place) {
    const char *stem = llvm.IsAFunction(place.value) ? "f" : "g";
    stem = llvm.IsAFunction(place.value) && llvm.IsDeclaration(place.value) ? "callee" : stem;
    const char *name = stem;
    for (unsigned number = 1;
         llvm.GetNamedFunction(module->module, name) || llvm.GetNamedGlobal(module->module, name); number++)
        name = string_format(&module->arena, "%s%u", stem, number);
    set_name(place.value, name);
}

static void name_locals(LLVMValueRef function, bool blank, Arena *arena) {
    unsigned arguments = 0;
    unsigned blocks = 0;
    unsigned values = 0;
    /* "%.0u" prints nothing for 0. */
    for (LLVMValueRef argument = llvm.GetFirstParam(function); argument;
         argument = llvm.GetNextParam(argument))
        set_name(argument, blank ? "" : string_format(arena, "x%.0u", arguments++));
    for (LLVMBasicBlockRef block = llvm.GetFirstBasicBlock(function); block;
         block = llvm.GetNextBasicBlock(block), blocks++) {
        const char *label = blocks ? string_format(arena, "bb%u", blocks) : "entry";
        set_name(llvm.BasicBlockAsValue(block), blank ? "" : label);
        for (LLVMValueRef value = llvm.GetFirstInstruction(block); value;
             value = llvm.GetNextInstruction(value))
            if (llvm.GetTypeKind(llvm.TypeOf(value)) != LLVMVoidTypeKind)
                set_name(value, blank ? "" : string_format(arena, "v%u", ++values));
    }
}

/* The old names go first, or LLVM would add a number to each new one that is taken. */
static void name_canonically(Module *module, Place place) {
    (void)place;
    for (LLVMValueRef function = llvm.GetFirstFunction(module->module); function;
         function = llvm.GetNextFunction(function)) {
        name_locals(function, true, &module->arena);
        name_locals(function, false, &module->arena);
    }
}

static const Cut cuts[] = {
    {"drop-attachment", CUT_FINE, .span = span_of_attachment},
    {"drop-attribute", CUT_FINE, count_attributes, .apply = drop_attribute},
    {"drop-comdat-and-section", CUT_FINE, has_extras, .apply = drop_extras},
    {"drop-personality", CUT_FINE, has_personality, .apply = drop_personality},
    {"drop-keyword", CUT_FINE, .span = span_of_keyword},
    {"shorten-name", CUT_FINE, has_long_name, .apply = shorten_name},
    {"name-canonically", CUT_COSMETIC, .apply = name_canonically},
};

const Cuts cuts_of_details = {cuts, COUNT_OF(cuts)};
