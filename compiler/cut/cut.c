/* Finding the places for a cut, making it, and weighing what is left. */
#include "compiler/cut/cuts.h"

static const Cuts *const registries[] = {&cuts_of_symbols, &cuts_of_code, &cuts_of_details};

/* NULL past the last. */
static const Cut *cut_of_kind(unsigned kind) {
    for (size_t i = 0; i < COUNT_OF(registries); kind -= (unsigned)registries[i++]->count)
        if (kind < registries[i]->count)
            return &registries[i]->items[kind];
    return NULL;
}

unsigned cut_kind_count(void) {
    unsigned count = 0;
    while (cut_of_kind(count))
        count++;
    return count;
}

const char *cut_name(unsigned kind) {
    return cut_of_kind(kind)->name;
}

CutDepth cut_depth(unsigned kind) {
    return cut_of_kind(kind)->depth;
}

typedef VEC(LLVMValueRef) Values;

static Values all_values(Module *module) {
    Values all = {0};
    for (LLVMValueRef global = llvm.GetFirstGlobal(module->module); global;
         global = llvm.GetNextGlobal(global))
        VEC_PUSH(&module->arena, &all, global);
    for (LLVMValueRef alias = llvm.GetFirstGlobalAlias(module->module); alias;
         alias = llvm.GetNextGlobalAlias(alias))
        VEC_PUSH(&module->arena, &all, alias);
    for (LLVMValueRef function = llvm.GetFirstFunction(module->module); function;
         function = llvm.GetNextFunction(function)) {
        VEC_PUSH(&module->arena, &all, function);
        for (LLVMBasicBlockRef block = llvm.GetFirstBasicBlock(function); block;
             block = llvm.GetNextBasicBlock(block))
            for (LLVMValueRef instruction = llvm.GetFirstInstruction(block); instruction;
                 instruction = llvm.GetNextInstruction(instruction))
                VEC_PUSH(&module->arena, &all, instruction);
    }
    return all;
}

static Places places_of(Module *module, const Cut *cut) {
    Places places = {0};
    Values values = cut->count ? all_values(module) : (Values){0};
    if (!cut->count)
        VEC_PUSH(&module->arena, &places, (Place){0});
    for (size_t i = 0; i < values.count; i++)
        for (unsigned index = 0, count = cut->count(values.items[i]); index < count; index++)
            VEC_PUSH(&module->arena, &places, (Place){values.items[i], index});
    return places;
}

static LLVMValueRef function_at(Place place) {
    return llvm.IsAInstruction(place.value) ? llvm.GetBasicBlockParent(llvm.GetInstructionParent(place.value))
                                            : place.value;
}

void cut_run_pipeline(const Module *module, const char *pipeline) {
    LLVMPassBuilderOptionsRef options = llvm.CreatePassBuilderOptions();
    LLVMErrorRef refusal = llvm.RunPasses(module->module, pipeline, NULL, options);
    if (refusal)
        llvm.ConsumeError(refusal);
    llvm.DisposePassBuilderOptions(options);
}

static size_t cut_values(Module *module, const Cut *cut, size_t first, size_t end) {
    Places places = places_of(module, cut);
    if (first >= end || first >= places.count)
        return places.count;
    for (end = end < places.count ? end : places.count; end > first;) {
        size_t start = end - 1;
        while (cut->apply_together && start > first &&
               function_at(places.items[start - 1]) == function_at(places.items[start]))
            start--;
        if (cut->apply_together)
            cut->apply_together(module, function_at(places.items[start]),
                                (Places){places.items + start, end - start, 0});
        else if (cut->apply)
            cut->apply(module, places.items[start]);
        end = start;
    }
    if (cut->pipeline || cut->orphans_blocks)
        cut_run_pipeline(module, cut->pipeline ? cut->pipeline : "unreachableblockelim");
    return places.count;
}

/* Goes from word to word, but not into strings or comments. */
static size_t cut_text(const char *text, const Cut *cut, size_t first, size_t end, Text *rest) {
    size_t places = 0;
    for (const char *at = text; *at;) {
        bool starts_line = at == text || at[-1] == '\n';
        size_t length = starts_line || at[-1] == ' ' || *at == ',' ? cut->span(at, starts_line) : 0;
        bool goes = length && places >= first && places < end;
        places += length > 0;
        if (!length)
            length = *at == '"' || *at == ';' ? 1 + strcspn(at + 1, *at == '"' ? "\"" : "\n") : 1;
        length += *at == '"' && at[length] == '"';
        if (!goes)
            text_add_bytes(rest, at, length);
        at += length;
    }
    return places;
}

/* An instruction counts for more than a symbol, and that for more than a use or a name. */
static uint64_t weigh(Module *module, const char *text) {
    enum { INSTRUCTION = 1000, SYMBOL = 200, USE = 50 };
    uint64_t weight = strlen(text);
    Values values = all_values(module);
    for (size_t i = 0; i < values.count; i++) {
        LLVMValueRef value = values.items[i];
        weight += (uint64_t)(llvm.IsAInstruction(value) ? INSTRUCTION
                                                        : SYMBOL + (llvm.IsDeclaration(value) ? 0 : USE));
        for (int k = 0; llvm.IsAInstruction(value) && k < llvm.GetNumOperands(value); k++)
            weight += llvm.IsConstant(llvm.GetOperand(value, (unsigned)k)) ? 0 : USE;
    }
    return weight;
}

CutResult module_cut(const Text *module, unsigned kind, size_t first, size_t end, Arena *arena) {
    const Cut *cut = cut_of_kind(kind);
    CutResult result = {0};
    Text rest = {.arena = arena};
    if (cut->span)
        result.places = cut_text(text_string(module), cut, first, end, &rest);
    Module *parsed = module_parse("module", cut->span ? &rest : module, &(Error){.arena = arena});
    if (!parsed)
        return result;
    if (!cut->span)
        result.places = cut_values(parsed, cut, first, end);
    if (!llvm.VerifyModule(parsed->module, LLVMReturnStatusAction, NULL)) {
        /* Neither name is part of the program, and both would be printed. */
        llvm.SetModuleIdentifier(parsed->module, "", 0);
        llvm.SetSourceFileName(parsed->module, "", 0);
        result.text = module_print(parsed, arena);
        result.text += strspn(result.text, "\n");
        result.weight = weigh(parsed, result.text);
    }
    module_free(parsed);
    return result;
}
