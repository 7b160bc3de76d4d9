/* Calls of the C library, and of the intrinsics that are not among our operations. */
#include "gen/generator.h"
#include "ir/release.h"

/* A signature has a letter for the result, and then one for each parameter:
 *
 *   E a lane of the type that is wanted    V a vector of those    F, I  floats or i32 in the wanted shape
 *   W a vector twice as long as V     M a mask for V     P pointers for V        v void
 *   b i1    i i32    l i64    p a pointer    . an i32 or a pointer, after `...`
 *
 * The types of the letters in `suffixes` are added to an intrinsic's name. */
typedef struct {
    const char *names, *signature, *suffixes;
    unsigned since;
} Builtins;

/* clang-format off */
static const Builtins builtins[] = {
    {"llvm.sin llvm.cos llvm.exp llvm.exp2 llvm.log llvm.log2 llvm.log10 llvm.canonicalize", "FF", "F", 15},
    {"llvm.exp10", "FF", "F", 18},
    {"llvm.tan", "FF", "F", 19},
    {"llvm.pow", "FFF", "F", 15},
    {"llvm.powi", "FFi", "Fi", 15},
    {"llvm.ldexp", "FFI", "FI", 17},
    {"llvm.fptosi.sat llvm.fptoui.sat", "IF", "IF", 15},
    {"llvm.expect", "EEE", "E", 15},
    {"llvm.is.constant", "bE", "E", 15},
    {"llvm.ptrmask", "ppl", "pl", 15},
    {"llvm.launder.invariant.group llvm.strip.invariant.group", "pp", "p", 15},
    {"llvm.objectsize", "lpbbb", "lp", 15},
    {"llvm.masked.load", "VpMV", "Vp", 22},
    {"llvm.masked.store", "vVpM", "Vp", 22},
    {"llvm.masked.gather", "VPMV", "VP", 22},
    {"llvm.masked.scatter", "vVPM", "VP", 22},
    {"llvm.vector.reverse", "VV", "V", 19},
    {"llvm.vector.extract", "VWl", "VW", 15},
    {"llvm.vector.insert", "WWVl", "WV", 15},
    {"llvm.vector.interleave2", "WVV", "W", 19},
    {"llvm.vector.reduce.fadd llvm.vector.reduce.fmul", "EEV", "V", 15},
    {"llvm.vector.reduce.fmin llvm.vector.reduce.fmax", "EV", "V", 15},
    {"llvm.vp.add llvm.vp.mul llvm.vp.sdiv llvm.vp.udiv", "VVVMi", "V", 15},
    {"sin cos tan exp exp2 exp10 log log2 log10 sqrt cbrt atan asinh sinh tanh atanh fabs floor rint", "FF", NULL, 15},
    {"pow fmod fmin fmax fdim copysign", "FFF", NULL, 15},
    {"abs ffs isdigit isascii toascii putchar", "ii", NULL, 15},
    {"labs", "ll", NULL, 15},
    {"strlen", "lp", NULL, 15},
    {"strnlen", "lpl", NULL, 15},
    {"strspn strcspn", "lpp", NULL, 15},
    {"atoi puts", "ip", NULL, 15},
    {"strtol", "lppi", NULL, 15},
    {"strcmp fputs", "ipp", NULL, 15},
    {"strncmp memcmp bcmp", "ippl", NULL, 15},
    {"strchr strrchr", "ppi", NULL, 15},
    {"memchr memrchr memset", "ppil", NULL, 15},
    {"strcpy stpcpy strcat strstr strpbrk", "ppp", NULL, 15},
    {"strncpy stpncpy strncat memcpy mempcpy memmove", "pppl", NULL, 15},
    {"strlcpy", "lppl", NULL, 15},
    {"memccpy", "pppil", NULL, 15},
    {"strndup realloc", "ppl", NULL, 15},
    {"malloc", "pl", NULL, 15},
    {"calloc", "pll", NULL, 15},
    {"free", "vp", NULL, 15},
    {"printf", "ip.", NULL, 15},
    {"sprintf fprintf", "ipp.", NULL, 15},
    {"snprintf", "iplp.", NULL, 15},
    {"fwrite", "lpllp", NULL, 15},
};
/* clang-format on */

static const Builtins *row_of(const char *name) {
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (string_in_list(name, builtins[i].names))
            return &builtins[i];
    return NULL;
}

bool gen_names_builtins(const char *word) {
    Arena arena = {0};
    StringList names = string_split(&arena, word, "|");
    bool are_known = names.count > 0;
    for (size_t i = 0; i < names.count; i++)
        are_known &= row_of(names.items[i]) != NULL;
    arena_free(&arena);
    return are_known;
}

/* What the letters stand for in one call. */
typedef struct {
    IrType floats, vector, pointer;
} CallTypes;

static CallTypes choose_types(const Generator *generator, const char *name, bool is_library, IrType wanted) {
    IrType floats = wanted.kind == IR_FLOAT ? wanted : ir_with_count(generator->floating, wanted.count);
    IrType lane = wanted.kind == IR_POINTER ? generator->integer : wanted;
    if (strstr(name, "reduce.f"))
        lane = floats;
    else if (lane.kind == IR_FLOAT && (strstr(name, ".vp.") || strstr(name, "expect")))
        lane = generator->integer;
    unsigned count = wanted.count ? wanted.count : generator->lanes;
    count = 2 * count > GEN_MAX_LANES ? 2 : count;
    return (CallTypes){is_library ? ir_scalar_type(IR_FLOAT, floats.width == 32 ? 32 : 64) : floats,
                       ir_with_count(lane, count), gen_pointer_type(generator)};
}

static IrType type_for(char letter, const CallTypes *types) {
    switch (letter) {
    case 'E':
        return ir_with_count(types->vector, 0);
    case 'V':
        return types->vector;
    case 'W':
        return ir_with_count(types->vector, 2 * types->vector.count);
    case 'M':
        return ir_integer_like(types->vector, 1);
    case 'P':
        return ir_with_count(types->pointer, types->vector.count);
    case 'F':
        return types->floats;
    case 'I':
        return ir_integer_like(types->floats, 32);
    case 'b':
        return ir_integer(1);
    case 'l':
        return ir_integer(64);
    case 'p':
        return types->pointer;
    case 'v':
        return (IrType){0};
    default:
        return ir_integer(32);
    }
}

static const char *full_name(const char *name, const Builtins *row, const CallTypes *types, Arena *arena) {
    Text text = text_of(arena, name);
    if (!row->suffixes && *row->signature == 'F' && types->floats.width == 32)
        text_add_char(&text, 'f');
    for (const char *letter = row->suffixes; letter && *letter; letter++) {
        IrType type = type_for(*letter, types);
        text_add(&text, type.count ? string_format(arena, ".v%u", type.count) : ".");
        text_add(&text, type.kind == IR_POINTER
                            ? "p0"
                            : string_format(arena, "%c%u", type.kind == IR_FLOAT ? 'f' : 'i', type.width));
    }
    return text_string(&text);
}

/* The same pointer in each lane, or pointers a few elements apart. */
static IrRef make_pointers(Generator *generator, const Pattern *base, const CallTypes *types) {
    IrRef pointer = gen_pattern(generator, base, types->pointer);
    IrType offsets = ir_integer_like(types->vector, 64);
    IrRef gep = gen_step_by(generator, pointer, ir_with_count(types->vector, 0),
                            gen_chance(generator, 60) ? gen_any_constant(generator, offsets)
                                                      : gen_value(generator, offsets));
    ir_value(generator->function, gep)->type.count = offsets.count;
    return gep;
}

/* (call:NAME|NAME operands... rest). The last operand serves for any further parameters; and for the value,
 * if the function has none. */
IrRef gen_call(Generator *generator, const Pattern *pattern, IrType type) {
    IrCase *owner = generator->function->owner;
    StringList names = string_split(owner->arena, pattern->word, "|");
    const char *name = names.items[gen_below(generator, names.count)];
    const Builtins *row = row_of(name);
    if (generator->release < row->since)
        return gen_value(generator, type);
    CallTypes types = choose_types(generator, name, !row->suffixes, type);
    IrRefs operands = {0};
    size_t next = 0;
    for (const char *letter = row->signature + 1; *letter; letter++) {
        const Pattern *operand = &pattern->operands.items[next < pattern->operands.count ? next++ : next - 1];
        IrType wanted =
            *letter == '.' && gen_chance(generator, 60) ? types.pointer : type_for(*letter, &types);
        IrRef value = *letter == 'P' ? make_pointers(generator, operand, &types)
                                     : gen_pattern(generator, operand, wanted);
        VEC_PUSH(owner->arena, &operands, value);
    }

    name = full_name(name, row, &types, owner->arena);
    IrFunction *callee = ir_find_function(owner, name);
    if (!callee) {
        callee = ir_add_function(owner, name, type_for(*row->signature, &types));
        callee->is_library = !row->suffixes;
        callee->is_variadic = strchr(row->signature, '.');
        for (size_t i = 0; i + callee->is_variadic < operands.count; i++) {
            IrRef parameter = ir_add_argument(callee, gen_type_of(generator, operands.items[i]));
            if (callee->is_library) /* as a C compiler declares it */
                ir_edit_attributes(callee, parameter)->marks = IR_NOUNDEF;
        }
    }
    IrRef call = gen_emit_call(generator, callee, operands.items, (unsigned)operands.count);
    if (callee->result.kind == IR_FLOAT)
        ir_value(generator->function, call)->flags = pattern->flags & IR_MATH_FLAGS;
    if (callee->result.kind == IR_VOID)
        return gen_last_operand(generator, pattern, type);
    if (callee->result.kind == IR_POINTER && type.kind != IR_POINTER && gen_chance(generator, 70))
        call = gen_compare(generator, IR_EQ, call,
                           gen_chance(generator, 70) ? ir_add_number(generator->function, types.pointer, 0)
                                                     : gen_old_pointer(generator));
    return gen_convert(generator, call, type);
}
