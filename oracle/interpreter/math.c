/* The functions of <math.h>, and the intrinsics for them, as the host computes them. The functions set errno
 * as the host's do. */
#include "ir/float.h"
#include "oracle/interpreter/library.h"
#include "oracle/lower/intrinsics.h"

#include <errno.h>
#include <limits.h>
#include <math.h>

#define UNARY(name) {#name, .unary = (name), .unary_float = name##f}
#define BINARY(name) {#name, .binary = (name), .binary_float = name##f}

static const struct {
    const char *name;
    double (*unary)(double);
    float (*unary_float)(float);
    double (*binary)(double, double);
    float (*binary_float)(float, float);
} functions[] = {
    UNARY(sin),    UNARY(cos),   UNARY(tan),       UNARY(asin),      UNARY(acos),       UNARY(atan),
    UNARY(sinh),   UNARY(cosh),  UNARY(tanh),      UNARY(exp),       UNARY(exp2),       UNARY(exp10),
    UNARY(expm1),  UNARY(log),   UNARY(log2),      UNARY(log10),     UNARY(log1p),      UNARY(cbrt),
    UNARY(erf),    UNARY(sqrt),  UNARY(fabs),      UNARY(floor),     UNARY(ceil),       UNARY(trunc),
    UNARY(round),  UNARY(rint),  UNARY(nearbyint), BINARY(pow),      BINARY(atan2),     BINARY(fmod),
    BINARY(hypot), BINARY(fmin), BINARY(fmax),     BINARY(copysign), BINARY(remainder),
};

static double float_at(const LibraryCall *call, unsigned lane) {
    return ir_float_value((uint64_t)call->operands[lane].bits, native_type(call, 0).width);
}

/* An intrinsic passes poison and undef on. A function of the library has noundef on its parameters. */
static Scalar derived(const LibraryCall *call, IrBits bits) {
    Scalar result = {.bits = bits & ir_all_ones(call->callee->result.width)};
    for (unsigned i = 0; i < call->count; i++) {
        result.poison = result.poison ? result.poison : call->operands[i].poison;
        result.undef |= call->operands[i].undef ? ir_all_ones(call->callee->result.width) : 0;
    }
    return result;
}

static Scalar float_result(const LibraryCall *call, double value) {
    if (call->callee->result.kind != IR_FLOAT || native_type(call, 0).kind != IR_FLOAT)
        stop_program(call->interpreter, PROGRAM_UNSUPPORTED, "@%s with a type that is not its own",
                     call->callee->name);
    return derived(call, ir_float_bits(value, call->callee->result.width));
}

/* The host's errno must have been cleared before the value was computed. */
static Scalar result_with_errno(const LibraryCall *call, double value) {
    library_set_errno(call, string_starts_with(call->callee->name, "llvm.") ? 0 : errno);
    return float_result(call, value);
}

static Scalar call_host(const LibraryCall *call, size_t index) {
    double first = float_at(call, 0);
    double second = functions[index].unary ? 0 : float_at(call, 1);
    errno = 0;
    if (native_type(call, 0).width == 32)
        return result_with_errno(call, functions[index].unary
                                           ? functions[index].unary_float((float)first)
                                           : functions[index].binary_float((float)first, (float)second));
    return result_with_errno(call, functions[index].unary ? functions[index].unary(first)
                                                          : functions[index].binary(first, second));
}

static Scalar apply(const LibraryCall *call) {
    const char *name = string_starts_with(call->callee->name, "llvm.")
                           ? intrinsic_stem(call->callee->name, &call->interpreter->scratch)
                           : call->callee->name;
    size_t length = strlen(name) - (name == call->callee->name && call->callee->result.width == 32);
    for (size_t i = 0; native_type(call, 0).kind == IR_FLOAT && i < COUNT_OF(functions); i++)
        if (strlen(functions[i].name) == length && strncmp(functions[i].name, name, length) == 0)
            return call_host(call, i);
    stop_program(call->interpreter, PROGRAM_UNSUPPORTED, "@%s with a type that is not its own",
                 call->callee->name);
}

static double exponent_of(const LibraryCall *call) {
    return (double)ir_signed(call->operands[1].bits, native_type(call, 1).width);
}

static Scalar scale(const LibraryCall *call) {
    int exponent = (int)fmax(INT_MIN, fmin(exponent_of(call), INT_MAX));
    double value = float_at(call, 0);
    errno = 0;
    return result_with_errno(call, native_type(call, 0).width == 32 ? ldexpf((float)value, exponent)
                                                                    : ldexp(value, exponent));
}

/* As a double, a large exponent is always even. */
static Scalar raise_to_integer(const LibraryCall *call) {
    double base = float_at(call, 0);
    return float_result(call, copysign(pow(base, exponent_of(call)), call->operands[1].bits & 1 ? base : 1));
}

static Scalar round_to_integer(const LibraryCall *call) {
    return derived(call, (IrBits)(call->variant ? llround : llrint)(float_at(call, 0)));
}

static Scalar saturate(const LibraryCall *call) {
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
static Scalar accumulate(const LibraryCall *call) {
    double so_far = float_at(call, 0);
    for (unsigned lane = 1; lane < call->count; lane++)
        so_far = ir_float_value(
            ir_float_bits(call->variant ? so_far * float_at(call, lane) : so_far + float_at(call, lane),
                          native_type(call, 0).width),
            native_type(call, 0).width);
    return float_result(call, so_far);
}

static Scalar magnitude(const LibraryCall *call) {
    IrSigned number = ir_signed(native_number(call, 0), call->callee->result.width);
    if (call->operands->bits == ir_sign_bit(call->callee->result.width))
        STOP_UNDEFINED(call->interpreter, "it passes the least integer to @%s", call->callee->name);
    return native_result(call, (uint64_t)(number < 0 ? -number : number));
}

static const LibraryFunction natives[] = {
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
