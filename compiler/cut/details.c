/* Cuts that leave the code as it is: metadata, attributes, keywords and names. */
#include "compiler/cut/cuts.h"

#include <ctype.h>
#include <llvm-c/Comdat.h>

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
    bool is_function = LLVMIsAFunction(value);
    if (is_function ? LLVMGetIntrinsicID(value) : !LLVMIsACallInst(value) && !LLVMIsAInvokeInst(value))
        return 0;
    unsigned count = 0;
    unsigned end = 1 + (is_function ? LLVMCountParams : LLVMGetNumArgOperands)(value);
    for (unsigned index = first_index; index != end; index++)
        count += (is_function ? LLVMGetAttributeCountAtIndex : LLVMGetCallSiteAttributeCount)(value, index);
    return count;
}

static void drop_attribute(Module *module, Place place) {
    unsigned index = first_index;
    LlvmAttributes attributes = llvm_attributes_at(place.value, index, &module->arena);
    for (; place.index >= attributes.count;
         attributes = llvm_attributes_at(place.value, ++index, &module->arena))
        place.index -= (unsigned)attributes.count;
    LLVMAttributeRef attribute = attributes.items[place.index];
    bool is_function = LLVMIsAFunction(place.value);
    unsigned length = 0;
    const char *key =
        LLVMIsStringAttribute(attribute) ? LLVMGetStringAttributeKind(attribute, &length) : NULL;
    if (key)
        (is_function ? LLVMRemoveStringAttributeAtIndex
                     : LLVMRemoveCallSiteStringAttribute)(place.value, index, key, length);
    else
        (is_function ? LLVMRemoveEnumAttributeAtIndex : LLVMRemoveCallSiteEnumAttribute)(
            place.value, index, LLVMGetEnumAttributeKind(attribute));
}

static unsigned has_extras(LLVMValueRef value) {
    return (LLVMIsAFunction(value) || LLVMIsAGlobalVariable(value)) &&
           (LLVMGetComdat(value) || LLVMGetSection(value));
}

static void drop_extras(Module *module, Place place) {
    (void)module;
    LLVMSetComdat(place.value, NULL);
    LLVMSetSection(place.value, "");
}

static unsigned has_personality(LLVMValueRef value) {
    return LLVMIsAFunction(value) && LLVMHasPersonalityFn(value);
}

static void drop_personality(Module *module, Place place) {
    (void)module;
    LLVMSetPersonalityFn(place.value, NULL);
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
    const char *name = LLVMIsAGlobalValue(value) ? LLVMGetValueName2(value, &length) : "";
    return length > strlen("callee1") && !string_starts_with(name, "llvm.");
}

static void set_name(LLVMValueRef value, const char *name) {
    if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMVoidTypeKind)
        LLVMSetValueName2(value, name, strlen(name));
}

static void shorten_name(Module *module, Place place) {
    const char *stem = LLVMIsAFunction(place.value) ? "f" : "g";
    stem = LLVMIsAFunction(place.value) && LLVMIsDeclaration(place.value) ? "callee" : stem;
    const char *name = stem;
    for (unsigned number = 1;
         LLVMGetNamedFunction(module->module, name) || LLVMGetNamedGlobal(module->module, name); number++)
        name = string_format(&module->arena, "%s%u", stem, number);
    set_name(place.value, name);
}

static void name_locals(LLVMValueRef function, bool blank, Arena *arena) {
    unsigned arguments = 0;
    unsigned blocks = 0;
    unsigned values = 0;
    /* "%.0u" prints nothing for 0. */
    for (LLVMValueRef argument = LLVMGetFirstParam(function); argument; argument = LLVMGetNextParam(argument))
        set_name(argument, blank ? "" : string_format(arena, "x%.0u", arguments++));
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block), blocks++) {
        const char *label = blocks ? string_format(arena, "bb%u", blocks) : "entry";
        set_name(LLVMBasicBlockAsValue(block), blank ? "" : label);
        for (LLVMValueRef value = LLVMGetFirstInstruction(block); value;
             value = LLVMGetNextInstruction(value))
            if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMVoidTypeKind)
                set_name(value, blank ? "" : string_format(arena, "v%u", ++values));
    }
}

/* The old names go first, or LLVM would add a number to each new one that is taken. */
static void name_canonically(Module *module, Place place) {
    (void)place;
    for (LLVMValueRef function = LLVMGetFirstFunction(module->module); function;
         function = LLVMGetNextFunction(function)) {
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
