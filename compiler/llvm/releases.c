/* C++ is called as the Itanium ABI lays it out: `this` comes first, a result with a destructor is written
 * through a pointer that comes even before that, and a StringRef is passed like a struct of two words. */
#include "compiler/llvm/releases.h"

enum { SINCE_SAMESIGN = 20, SINCE_CASES_ARE_NO_OPERANDS = 22 };

typedef enum {
#define X(name, symbol) name,
#include "compiler/llvm/extras.def"
#undef X
    EXTRAS
} Extra;

static const char *const extra_symbols[] = {
#define X(name, symbol) symbol,
#include "compiler/llvm/extras.def"
#undef X
};

static LlvmFunction *extras[EXTRAS];

typedef struct {
    const char *bytes;
    size_t length;
} StringRef;

bool llvm_adapt_to_release(const char *path, Error *error) {
    for (Extra extra = 0; extra < EXTRAS; extra++) {
        extras[extra] = llvm_symbol(extra_symbols[extra]);
        bool is_needed =
            extra == RESET_OPTIONS || (extra == CASE_VALUE && llvm_release() >= SINCE_CASES_ARE_NO_OPERANDS);
        if (is_needed && !extras[extra])
            return FAIL(error, "%s: LLVM %s lacks the function %s; test its opt with --opt instead", path,
                        llvm_version(), extra_symbols[extra]);
    }
    return true;
}

/* LLVM 20 has the flag, but no getter for it. */
bool llvm_has_samesign(LLVMValueRef compare) {
    if (extras[SAME_SIGN])
        return ((LLVMBool (*)(LLVMValueRef))extras[SAME_SIGN])(compare);
    if (llvm_release() < SINCE_SAMESIGN)
        return false;
    char *text = llvm.PrintValueToString(compare);
    bool found = strstr(text, "= icmp samesign ") != NULL;
    llvm.DisposeMessage(text);
    return found;
}

LLVMValueRef llvm_case_value(LLVMValueRef instruction, unsigned successor) {
    if (extras[CASE_VALUE])
        return ((LLVMValueRef (*)(LLVMValueRef, unsigned))extras[CASE_VALUE])(instruction, successor);
    return llvm.GetOperand(instruction, 2 * successor);
}

void llvm_set_options(StringList options, Arena *arena) {
    StringList words = {0};
    VEC_PUSH(arena, &words, "opt");
    for (size_t i = 0; i < options.count; i++)
        VEC_PUSH(arena, &words, options.items[i]);
    llvm.ParseCommandLineOptions((int)words.count, words.items, "");
}

void llvm_reset_options(void) {
    extras[RESET_OPTIONS]();
}

/* llvm::OptPassGate. Its virtual functions begin with its two destructors. */
typedef struct PassGate PassGate;
typedef struct {
    void *destructors[2];
    bool (*should_run_pass)(const PassGate *gate, StringRef pass, StringRef subject);
    bool (*is_enabled)(const PassGate *gate);
} PassGateMethods;

struct PassGate {
    const PassGateMethods *methods;
    LlvmPassObserver *observer;
};

static bool observe_pass(const PassGate *gate, StringRef pass, StringRef subject) {
    (void)pass;
    gate->observer(subject.bytes, subject.length);
    return true;
}

static bool is_enabled(const PassGate *gate) {
    return gate->observer;
}

void llvm_observe_passes(LLVMContextRef context, LlvmPassObserver *observer) {
    static const PassGateMethods methods = {.should_run_pass = observe_pass, .is_enabled = is_enabled};
    static PassGate gate = {.methods = &methods};
    gate.observer = observer;
    if (extras[SET_PASS_GATE])
        ((void (*)(LLVMContextRef, PassGate *))extras[SET_PASS_GATE])(context, &gate);
}

/* Room for an object whose size we do not know. All zeros are an empty pass manager, an empty optional, a
 * null smart pointer, and callbacks of which there are none. */
typedef struct {
    uint64_t words[1 << 11];
} Object;

/* It is passed by value, on the stack, where nothing follows it. So it may be larger than LLVM's own. */
typedef struct {
    uint64_t words[32];
} Tuning;

typedef struct {
    StringRef (*function)(void *state, StringRef name);
    void *state;
} NameCallback;

static StringRef name_of_pass(void *callbacks, StringRef class_name) {
    StringRef name = ((StringRef (*)(void *, StringRef))extras[NAME_OF_PASS])(callbacks, class_name);
    return name.length ? name : class_name;
}

bool llvm_print_pipeline(const char *pipeline, LLVMTargetMachineRef machine) {
    static Object builder, no_profile, no_file_system, callbacks,
        manager; // NOLINT(readability-isolate-declaration)
    LlvmFunction *new_builder = extras[NEW_BUILDER_22] ? extras[NEW_BUILDER_22] : extras[NEW_BUILDER_19];
    if (!new_builder || !extras[NEW_TUNING] || !extras[PARSE_PIPELINE] || !extras[PRINT_PIPELINE] ||
        !extras[NAME_OF_PASS] || !extras[STANDARD_OUTPUT])
        return false;
    Tuning tuning = {0};
    ((void (*)(Tuning *))extras[NEW_TUNING])(&tuning);
    ((void (*)(Object *, LLVMTargetMachineRef, Tuning, Object *, Object *, Object *))new_builder)(
        &builder, machine, tuning, &no_profile, &callbacks, &no_file_system);
    uintptr_t refusal = 0; /* an llvm::Error, whose lowest bit says whether it has been checked */
    ((void (*)(uintptr_t *, Object *, Object *, StringRef))extras[PARSE_PIPELINE])(
        &refusal, &builder, &manager, (StringRef){pipeline, strlen(pipeline)});
    if (refusal > 1)
        return false;
    ((void (*)(Object *, void *, NameCallback))extras[PRINT_PIPELINE])(
        &manager, ((void *(*)(void))extras[STANDARD_OUTPUT])(), (NameCallback){name_of_pass, &callbacks});
    return true;
}
