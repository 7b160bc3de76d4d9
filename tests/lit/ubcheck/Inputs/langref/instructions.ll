; Instructions, intrinsics and their flags.



; expect: correct
define i1 @src_nsw_compare(i8 %x) {
  %a = add nsw i8 %x, 1
  %c = icmp sgt i8 %a, %x
  ret i1 %c
}
define i1 @tgt_nsw_compare(i8 %x) {
  ret i1 true
}

; expect: incorrect
define i8 @src_sub_to_add_nsw(i8 %x) {
  %v = sub nsw i8 %x, -128
  ret i8 %v
}
define i8 @tgt_sub_to_add_nsw(i8 %x) {
  %v = add nsw i8 %x, -128
  ret i8 %v
}

; expect: incorrect
define i8 @src_shl_to_mul_nsw(i8 %x) {
  %v = shl nsw i8 %x, 7
  ret i8 %v
}
define i8 @tgt_shl_to_mul_nsw(i8 %x) {
  %v = mul nsw i8 %x, -128
  ret i8 %v
}

; expect: correct
define i8 @src_exact_division(i8 %x) {
  %v = sdiv exact i8 %x, 4
  ret i8 %v
}
define i8 @tgt_exact_division(i8 %x) {
  %v = ashr exact i8 %x, 2
  ret i8 %v
}

; expect: incorrect
define i8 @src_negation_to_division(i8 %x) {
  %v = sub nsw i8 0, %x
  ret i8 %v
}
define i8 @tgt_negation_to_division(i8 %x) {
  %v = sdiv i8 %x, -1
  ret i8 %v
}

; expect: incorrect
define i8 @src_remainder_overflows(i8 noundef %x) {
  ret i8 0
}
define i8 @tgt_remainder_overflows(i8 noundef %x) {
  %v = srem i8 %x, -1
  ret i8 %v
}

; expect: correct
define i8 @src_divisor_may_be_zero(i8 %x) {
  %v = udiv i8 %x, undef
  ret i8 %v
}
define i8 @tgt_divisor_may_be_zero(i8 %x) {
  unreachable
}

; expect: incorrect
define i8 @src_poison_dividend_is_no_ub() {
  %v = udiv i8 poison, 3
  ret i8 %v
}
define i8 @tgt_poison_dividend_is_no_ub() {
  unreachable
}

; expect: correct
define <2 x i8> @src_one_lane_divides_by_zero(<2 x i8> %x) {
  %v = udiv <2 x i8> %x, <i8 1, i8 0>
  ret <2 x i8> %v
}
define <2 x i8> @tgt_one_lane_divides_by_zero(<2 x i8> %x) {
  unreachable
}

; expect: incorrect
define <2 x i8> @src_one_lane_shifts_too_far(<2 x i8> %x) {
  %v = shl <2 x i8> %x, <i8 1, i8 8>
  ret <2 x i8> %v
}
define <2 x i8> @tgt_one_lane_shifts_too_far(<2 x i8> %x) {
  ret <2 x i8> poison
}

; expect: incorrect
define i8 @src_add_to_disjoint_or(i8 %x, i8 %y) {
  %v = add nuw i8 %x, %y
  ret i8 %v
}
define i8 @tgt_add_to_disjoint_or(i8 %x, i8 %y) {
  %v = or disjoint i8 %x, %y
  ret i8 %v
}

; expect: correct
define i16 @src_nneg_to_sext(i8 %x) {
  %v = zext nneg i8 %x to i16
  ret i16 %v
}
define i16 @tgt_nneg_to_sext(i8 %x) {
  %v = sext i8 %x to i16
  ret i16 %v
}

; expect: correct
define i8 @src_trunc_nsw_to_bool(i8 %x) {
  %t = trunc nsw i8 %x to i1
  %v = sext i1 %t to i8
  ret i8 %v
}
define i8 @tgt_trunc_nsw_to_bool(i8 %x) {
  ret i8 %x
}

; expect: incorrect
define i1 @src_samesign_on_equality(i8 %x, i8 %y) {
  %c = icmp eq i8 %x, %y
  ret i1 %c
}
define i1 @tgt_samesign_on_equality(i8 %x, i8 %y) {
  %c = icmp samesign eq i8 %x, %y
  ret i1 %c
}

; expect: incorrect
define i1 @src_select_to_and(i1 %a, i1 %b) {
  %v = select i1 %a, i1 %b, i1 false
  ret i1 %v
}
define i1 @tgt_select_to_and(i1 %a, i1 %b) {
  %v = and i1 %a, %b
  ret i1 %v
}

; expect: incorrect
define i8 @src_select_drops_undef_arm(i1 %c, i8 %x) {
  %v = select i1 %c, i8 %x, i8 undef
  ret i8 %v
}
define i8 @tgt_select_drops_undef_arm(i1 %c, i8 %x) {
  ret i8 %x
}

; expect: incorrect
define i8 @src_select_to_branch(i1 %c) {
  %v = select i1 %c, i8 1, i8 2
  ret i8 %v
}
define i8 @tgt_select_to_branch(i1 %c) {
  br i1 %c, label %a, label %b
a:
  ret i8 1
b:
  ret i8 2
}

; expect: correct
define i8 @src_switch_on_undef() {
  switch i8 undef, label %a [i8 0, label %a]
a:
  ret i8 1
}
define i8 @tgt_switch_on_undef() {
  unreachable
}

; expect: incorrect
define i8 @src_duplicate_freeze(i8 %x) {
  %f = freeze i8 %x
  %v = sub i8 %f, %f
  ret i8 %v
}
define i8 @tgt_duplicate_freeze(i8 %x) {
  %f = freeze i8 %x
  %g = freeze i8 %x
  %v = sub i8 %f, %g
  ret i8 %v
}

; expect: incorrect
define i8 @src_double_to_add(i8 %x) {
  %v = shl i8 %x, 1
  ret i8 %v
}
define i8 @tgt_double_to_add(i8 %x) {
  %v = add i8 %x, %x
  ret i8 %v
}

; expect: incorrect
define i8 @src_push_freeze_past_flag(i8 %x) {
  %a = add nsw i8 %x, 1
  %f = freeze i8 %a
  ret i8 %f
}
define i8 @tgt_push_freeze_past_flag(i8 %x) {
  %f = freeze i8 %x
  %a = add nsw i8 %f, 1
  ret i8 %a
}

; expect: correct
define i8 @src_extract_out_of_range(<2 x i8> %x) {
  %v = extractelement <2 x i8> %x, i32 2
  ret i8 %v
}
define i8 @tgt_extract_out_of_range(<2 x i8> %x) {
  ret i8 poison
}

; expect: correct
define <2 x i8> @src_insert_out_of_range(<2 x i8> %x) {
  %v = insertelement <2 x i8> %x, i8 0, i8 -1
  ret <2 x i8> %v
}
define <2 x i8> @tgt_insert_out_of_range(<2 x i8> %x) {
  ret <2 x i8> poison
}

; expect: incorrect
define <2 x i8> @src_bitcast_there_and_back(<2 x i8> %x) {
  ret <2 x i8> %x
}
define <2 x i8> @tgt_bitcast_there_and_back(<2 x i8> %x) {
  %w = bitcast <2 x i8> %x to i16
  %v = bitcast i16 %w to <2 x i8>
  ret <2 x i8> %v
}

; expect: correct
define i8 @src_aggregate_keeps_fields_apart(i8 %x) {
  ret i8 %x
}
define i8 @tgt_aggregate_keeps_fields_apart(i8 %x) {
  %s = insertvalue {i8, i8} poison, i8 %x, 1
  %v = extractvalue {i8, i8} %s, 1
  ret i8 %v
}

; expect: incorrect
define i8 @src_abs_of_minimum(i8 %x) {
  %v = call i8 @llvm.abs.i8(i8 %x, i1 false)
  ret i8 %v
}
define i8 @tgt_abs_of_minimum(i8 %x) {
  %v = call i8 @llvm.abs.i8(i8 %x, i1 true)
  ret i8 %v
}

; expect: correct
define i7 @src_funnel_amount_wraps(i7 %x, i7 %y) {
  %v = call i7 @llvm.fshl.i7(i7 %x, i7 %y, i7 7)
  ret i7 %v
}
define i7 @tgt_funnel_amount_wraps(i7 %x, i7 %y) {
  ret i7 %x
}

; expect: incorrect
define i8 @src_funnel_takes_poison_from_both(i8 %x, i8 %y) {
  ret i8 %x
}
define i8 @tgt_funnel_takes_poison_from_both(i8 %x, i8 %y) {
  %v = call i8 @llvm.fshl.i8(i8 %x, i8 %y, i8 0)
  ret i8 %v
}

; expect: correct
define i8 @src_saturating_shift_too_far(i8 %x) {
  %v = call i8 @llvm.ushl.sat.i8(i8 %x, i8 8)
  ret i8 %v
}
define i8 @tgt_saturating_shift_too_far(i8 %x) {
  ret i8 poison
}

; expect: incorrect
define i1 @src_reduction_takes_poison(i1 %x) {
  ret i1 false
}
define i1 @tgt_reduction_takes_poison(i1 %x) {
  %v = insertelement <2 x i1> zeroinitializer, i1 %x, i32 0
  %r = call i1 @llvm.vector.reduce.and.v2i1(<2 x i1> %v)
  ret i1 %r
}

; expect: incorrect
define void @src_assume_of_poison(i8 %x) {
  ret void
}
define void @tgt_assume_of_poison(i8 %x) {
  %c = icmp ule i8 %x, -1
  call void @llvm.assume(i1 %c)
  ret void
}

; expect: incorrect
define float @src_add_zero_changes_sign(float %x) {
  %v = fadd float %x, 0.0
  ret float %v
}
define float @tgt_add_zero_changes_sign(float %x) {
  ret float %x
}

; expect: correct
define float @src_add_negative_zero(float %x) {
  %v = fadd float %x, -0.0
  ret float %v
}
define float @tgt_add_negative_zero(float %x) {
  ret float %x
}

; expect: incorrect
define float @src_fneg_keeps_nan_bits(float %x) {
  %v = fneg float %x
  ret float %v
}
define float @tgt_fneg_keeps_nan_bits(float %x) {
  %v = fsub float -0.0, %x
  ret float %v
}

; expect: incorrect
define i1 @src_ninf_on_compare(float %x) {
  %c = fcmp olt float %x, 0.0
  ret i1 %c
}
define i1 @tgt_ninf_on_compare(float %x) {
  %c = fcmp ninf olt float %x, 0.0
  ret i1 %c
}

; expect: correct
define float @src_nnan_ignores_other_arm() {
  ret float 1.0
}
define float @tgt_nnan_ignores_other_arm() {
  %v = select nnan i1 true, float 1.0, float 0x7FF8000000000000
  ret float %v
}

; expect: correct
define i8 @src_conversion_out_of_range() {
  %v = fptoui float 256.0 to i8
  ret i8 %v
}
define i8 @tgt_conversion_out_of_range() {
  ret i8 poison
}

; expect: incorrect
define i8 @src_conversion_rounds_into_range() {
  %v = fptoui float -0.5 to i8
  ret i8 %v
}
define i8 @tgt_conversion_rounds_into_range() {
  ret i8 poison
}

; expect: incorrect
define half @src_minnum_to_minimum(half %x) {
  %v = call half @llvm.minnum.f16(half %x, half 1.0)
  ret half %v
}
define half @tgt_minnum_to_minimum(half %x) {
  %v = call half @llvm.minimum.f16(half %x, half 1.0)
  ret half %v
}

; expect: not-correct
define float @src_add_reassoc(float %x, float %y) {
  %v = fadd float %x, %y
  ret float %v
}
define float @tgt_add_reassoc(float %x, float %y) {
  %v = fadd reassoc float %x, %y
  ret float %v
}
