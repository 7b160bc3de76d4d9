/* Signatures, when two findings are the same failure, and cones. */
#include "ir/verify.h"
#include "triage/cones.h"
#include "triage/judge.h"

#include "tests/unit/support.h"

#include <signal.h>

static Arena arena;

static const char *signature_of(Finding finding) {
    Signature signature = judge_of(&finding)->sign(&finding, "instcombine", &arena);
    return signature_print(&signature, &arena);
}

static Finding failure(FailureKind kind, const char *detail) {
    return (Finding){kind, JUDGE_COMPILER, {.module = ""}, .result = {.detail = detail}};
}

static void a_rewrite_is_known_by_its_families(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"%r = udiv i8 %x, 3", "%r = lshr i8 %x, 1", "instcombine: div => shift"},
        {"%r = sdiv i8 %y, %x", "%r = shl i8 %x, 7", "instcombine: div => shift"},
        {"%r = add nsw i8 %x, %y", "%r = mul i8 %x, %y", "instcombine: add => mul; flags on add"},
        /* An operation on constants only stands in for some instruction, and an added freeze is only a
         * guard. */
        {"%c = xor i8 1, 2\n%r = udiv i8 %x, %c", "%z = freeze i8 %x\n%r = lshr i8 %z, 1",
         "instcombine: div => shift"},
        /* What stays is the setting, if two other operations go. */
        {"%a = mul i8 %x, %y\n%b = urem i8 %a, 3\n%r = xor i8 %b, %y", "%r = xor i8 %x, %y",
         "instcombine: mul rem =>"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(signature_of(wrong_fold(rows[i][0], rows[i][1], &arena)), rows[i][2]);
    Finding with_undef = wrong_fold(rows[0][0], rows[0][1], &arena);
    with_undef.needs_undef = ANSWER_YES;
    assert_string_equal(signature_of(with_undef), "instcombine: div => shift; undef");
}

static void a_crash_is_known_by_its_symptom(void **state) {
    (void)state;
    Finding crash = failure(FAILURE_CRASH, "Assertion `Width > 0' failed.");
    Signature signature = judge_of(&crash)->sign(&crash, "dce", &arena);
    assert_string_equal(signature_id("dce", signature_print(&signature, &arena), &arena), "dce-ced15da6");
    Finding other = failure(FAILURE_CRASH, "Assertion `Other' failed.");
    assert_true(finding_is_alike(&crash, &crash));
    assert_false(finding_is_alike(&crash, &other));
    assert_false(finding_is_alike(&crash, &(Finding){0}));

    Finding alone = failure(FAILURE_CRASH, "SIGSEGV in llvm::DCEPass::run, from llvm::PassManager");
    Finding adapted =
        failure(FAILURE_CRASH, "SIGSEGV in llvm::DCEPass::run, from llvm::ModuleToFunctionPassAdaptor::run");
    Finding deeper = failure(FAILURE_CRASH, "SIGSEGV in llvm::Use::zap, from llvm::DCEPass::run");
    Finding elsewhere =
        failure(FAILURE_CRASH, "SIGSEGV in llvm::Use::zap, from llvm::User::dropAllReferences");
    assert_true(finding_is_alike(&alone, &adapted));
    assert_false(finding_is_alike(&alone, &deeper));
    assert_false(finding_is_alike(&deeper, &elsewhere));

    Finding in_add = failure(FAILURE_INVALID, "Both operands to a binary operator are not of the same type!");
    Finding in_select = failure(FAILURE_INVALID, "Invalid operands for select instruction!");
    assert_true(finding_is_alike(&in_add, &in_select));
    assert_string_equal(signature_of(in_add), signature_of(in_select));
}

static void a_set_of_operations_survives_its_names(void **state) {
    (void)state;
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++) {
        OpSet set = {0};
        op_set_add(&set, operation_family(op));
        OpSet again = op_set_named(op_set_names(&set, &arena));
        assert_memory_equal(&set, &again, sizeof set);
    }
}

static void a_cone_cuts_an_instruction_that_uses_itself(void **state) {
    (void)state;
    IrCase *subject =
        parse_case("define i8 @f(i8 %x) {\n%a = add i8 %x, 1\n%r = mul i8 %a, 3\nret i8 %r\n}", "f", &arena);
    IrFunction *entry = ir_entry(subject);
    const IrRef *instructions = entry->blocks.items[0].instructions.items;
    ir_value(entry, instructions[0])->operands[0] = instructions[0];
    IrCase *cone = triage_cone_at(subject, instructions[1], &arena);
    assert_true(ir_verify(cone, IR_DEFAULT_RELEASE, &(Error){.arena = &arena}));
    assert_true(ir_contains(cone, OP_ADD));
}

static void a_stack_gives_plain_names_without_return_types(void **state) {
    (void)state;
    ProcessResult crash = {
        PROCESS_SIGNALLED, .code = SIGSEGV,
        .errors = text_view("0  libLLVM.so 0x00007f01 _ZN4llvm5matchIiEEPNS_5ValueET_\n"
                            " #1 0x00007f02 std::pair<int, int> llvm::split<char>(char) (libLLVM.so+0x2)\n")};
    OptResult result = opt_failure(&crash, &arena);
    assert_string_equal(result.detail, "SIGSEGV in llvm::match, from llvm::split");
    assert_non_null(strstr(result.log, "llvm::Value* llvm::match<int>(int)"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_stack_gives_plain_names_without_return_types),
                                       cmocka_unit_test(a_rewrite_is_known_by_its_families),
                                       cmocka_unit_test(a_crash_is_known_by_its_symptom),
                                       cmocka_unit_test(a_cone_cuts_an_instruction_that_uses_itself),
                                       cmocka_unit_test(a_set_of_operations_survives_its_names)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
