/* The functions of <math.h>, and the intrinsics for them, as the host computes them. A float is computed as a
 * double and then rounded. None sets errno. */
#include "ir/float.h"
#include "oracle/interpreter/library.h"
#include "oracle/lower/intrinsics.h"

#include <limits.h>
#include <math.h>

static const struct {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
} functions[] = {
    {"sin", sin, NULL},
    {"cos", cos, NULL},
    {"tan", tan, NULL},
    {"asin", asin, NULL},
    {"acos", acos, NULL},
    {"atan", atan, NULL},
    {"sinh", sinh, NULL},
    {"cosh", cosh, NULL},
    {"tanh", tanh, NULL},
    {"exp", exp, NULL},
    {"exp2", exp2, NULL},
    {"exp10", exp10, NULL},
    {"expm1", expm1, NULL},
    {"log", log, NULL},
    {"log2", log2, NULL},
    {"log10", log10, NULL},
    {"log1p", log1p, NULL},
    {"cbrt", cbrt, NULL},
    {"erf", erf, NULL},
    {"sqrt", sqrt, NULL},
    {"fabs", fabs, NULL},
    {"floor", floor, NULL},
    {"ceil", ceil, NULL},
    {"trunc", trunc, NULL},
    {"round", round, NULL},
    {"rint", rint, NULL},
    {"nearbyint", nearbyint, NULL},
    {"pow", NULL, pow},
    {"atan2", NULL, atan2},
    {"fmod", NULL, fmod},
    {"hypot", NULL, hypot},
    {"fmin", NULL, fmin},
    {"fmax", NULL, fmax},
    {"copysign", NULL, copysign},
    {"remainder", NULL, remainder},
};

static double float_at(const NativeCall *call, unsigned lane) {
    return ir_float_value((uint64_t)call->operands[lane].bits, native_type(call, 0).width);
}

/* An intrinsic passes poison and undef on. A function of the library has noundef on its parameters. */
static Scalar derived(const NativeCall *call, IrBits bits) {
    Scalar result = {.bits = bits & ir_all_ones(call->callee->result.width)};
    for (unsigned i = 0; i < call->count; i++) {
        result.poison = result.poison ? result.poison : call->operands[i].poison;
        result.undef |= call->operands[i].undef ? ir_all_ones(call->callee->result.width) : 0;
    }
    return result;
}

static Scalar float_result(const NativeCall *call, double value) {
    if (call->callee->result.kind != IR_FLOAT || native_type(call, 0).kind != IR_FLOAT)
        stop_program(call->interpreter, PROGRAM_UNSUPPORTED, "@%s with a type that is not its own",
                     call->callee->name);
    return derived(call, ir_float_bits(value, call->callee->result.width));
}

static Scalar apply(const NativeCall *call) {
    const char *name = string_starts_with(call->callee->name, "llvm.")
                           ? intrinsic_stem(call->callee->name, &call->interpreter->scratch)
                           : call->callee->name;
    size_t length = strlen(name) - (name == call->callee->name && call->callee->result.width == 32);
    for (size_t i = 0; native_type(call, 0).kind == IR_FLOAT && i < COUNT_OF(functions); i++)
        if (strlen(functions[i].name) == length && strncmp(functions[i].name, name, length) == 0)
            return float_result(call, functions[i].unary
                                          ? functions[i].unary(float_at(call, 0))
                                          : functions[i].binary(float_at(call, 0), float_at(call, 1)));
    stop_program(call->interpreter, PROGRAM_UNSUPPORTED, "@%s with a type that is not its own",
                 call->callee->name);
}

static double exponent_of(const NativeCall *call) {
    return (double)ir_signed(call->operands[1].bits, native_type(call, 1).width);
}

static Scalar scale(const NativeCall *call) {
    return float_result(call, ldexp(float_at(call, 0), (int)fmax(INT_MIN, fmin(exponent_of(call), INT_MAX))));
}

/* As a double, a large exponent is always even. */
static Scalar raise_to_integer(const NativeCall *call) {
    double base = float_at(call, 0);
    return float_result(call, copysign(pow(base, exponent_of(call)), call->operands[1].bits & 1 ? base : 1));
}

static Scalar round_to_integer(const NativeCall *call) {
    return derived(call, (IrBits)(call->variant ? llround : llrint)(float_at(call, 0)));
}

static Scalar saturate(const NativeCall *call) {
    bool is_signed = call->variant;
    unsigned width = call->callee->result.width;
    double value = trunc(float_at(call, 0));
    double limit = ldexp(1, (int)width - is_signed);
    if (value >= limit)
        return derived(call, ir_all_ones(width - is_signed));
    if (isnan(value) || value <= (is_signed ? -limit : 0))
        return derived(call, is_signed && !isnan(value) ? ir_sign_bit(width) : 0);
    return derived(call, value < 0 ? -(IrBits)-value : (IrBits)value);
}

/* The first operand is where it starts, and the lanes of the vector follow it. */
static Scalar accumulate(const NativeCall *call) {
    double so_far = float_at(call, 0);
    for (unsigned lane = 1; lane < call->count; lane++)
        so_far = ir_float_value(
            ir_float_bits(call->variant ? so_far * float_at(call, lane) : so_far + float_at(call, lane),
                          native_type(call, 0).width),
            native_type(call, 0).width);
    return float_result(call, so_far);
}

static Scalar magnitude(const NativeCall *call) {
    IrSigned number = ir_signed(native_number(call, 0), call->callee->result.width);
    if (call->operands->bits == ir_sign_bit(call->callee->result.width))
        STOP_UNDEFINED(call->interpreter, "it passes the least integer to @%s", call->callee->name);
    return native_result(call, (uint64_t)(number < 0 ? -number : number));
}

static const Native natives[] = {
    {"sin sinf llvm.sin cos cosf llvm.cos tan tanf llvm.tan asin asinf llvm.asin "
     "acos acosf llvm.acos atan atanf llvm.atan sinh sinhf llvm.sinh cosh coshf llvm.cosh "
     "tanh tanhf llvm.tanh exp expf llvm.exp exp2 exp2f llvm.exp2 exp10 exp10f llvm.exp10 "
     "expm1 expm1f llvm.expm1 log logf llvm.log log2 log2f llvm.log2 log10 log10f llvm.log10 "
     "log1p log1pf llvm.log1p cbrt cbrtf llvm.cbrt erf erff llvm.erf sqrt sqrtf llvm.sqrt "
     "fabs fabsf llvm.fabs floor floorf llvm.floor ceil ceilf llvm.ceil trunc truncf llvm.trunc "
     "round roundf llvm.round rint rintf llvm.rint nearbyint nearbyintf llvm.nearbyint",
     apply, 1, 0},
    {"pow powf llvm.pow atan2 atan2f llvm.atan2 fmod fmodf llvm.fmod hypot hypotf llvm.hypot "
     "fmin fminf llvm.fmin fmax fmaxf llvm.fmax copysign copysignf llvm.copysign remainder remainderf llvm.remainder",
     apply, 2, 0},
    {"ldexp ldexpf llvm.ldexp", scale, 2, 0},
    {"llvm.powi", raise_to_integer, 2, 0},
    {"lrint llrint lrintf llrintf llvm.lrint llvm.llrint", round_to_integer, 1, false},
    {"lround llround lroundf llroundf llvm.lround llvm.llround", round_to_integer, 1, true},
    {"llvm.fptoui.sat", saturate, 1, false},
    {"llvm.fptosi.sat", saturate, 1, true},
    {"llvm.vector.reduce.fadd", accumulate, 2, false},
    {"llvm.vector.reduce.fmul", accumulate, 2, true},
    {"abs labs llabs", magnitude, 1, 0},
};

const Natives natives_of_math = {natives, COUNT_OF(natives)};
