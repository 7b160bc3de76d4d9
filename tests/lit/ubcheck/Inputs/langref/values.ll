; Attributes and metadata on values.

declare void @take(i8)
declare i8 @give()
declare ptr @give_pointer()
declare float @give_float()
declare void @take_pointer(ptr)
!0 = !{}
!1 = !{i8 0, i8 4}
!2 = !{i8 0, i8 2, i8 8, i8 10}
!3 = !{i64 8}
!4 = !{i8 -2, i8 2}

; expect: incorrect
define i8 @src_add_noundef_parameter(i8 %x) {
  ret i8 0
}
define i8 @tgt_add_noundef_parameter(i8 noundef %x) {
  ret i8 0
}

; expect: correct
define i8 @src_drop_noundef_parameter(i8 noundef %x) {
  ret i8 %x
}
define i8 @tgt_drop_noundef_parameter(i8 %x) {
  ret i8 %x
}

; expect: incorrect
define i8 @src_add_noundef_result(i8 %x) {
  ret i8 %x
}
define noundef i8 @tgt_add_noundef_result(i8 %x) {
  ret i8 %x
}

; expect: correct
define i8 @src_noundef_result_of_freeze(i8 %x) {
  %f = freeze i8 %x
  ret i8 %f
}
define noundef i8 @tgt_noundef_result_of_freeze(i8 %x) {
  %f = freeze i8 %x
  ret i8 %f
}

; expect: correct
define i8 @src_noundef_drops_freeze(i8 noundef %x) {
  %f = freeze i8 %x
  ret i8 %f
}
define i8 @tgt_noundef_drops_freeze(i8 noundef %x) {
  ret i8 %x
}

; expect: incorrect
define <2 x i8> @src_noundef_one_lane(i8 noundef %x) {
  %v = insertelement <2 x i8> poison, i8 %x, i32 0
  ret <2 x i8> %v
}
define noundef <2 x i8> @tgt_noundef_one_lane(i8 noundef %x) {
  %v = insertelement <2 x i8> poison, i8 %x, i32 0
  ret <2 x i8> %v
}

; expect: incorrect
define i8 @src_noundef_partly_undef() {
  %v = and i8 undef, 1
  ret i8 %v
}
define noundef i8 @tgt_noundef_partly_undef() {
  %v = and i8 undef, 1
  ret i8 %v
}

; expect: correct
define i8 @src_noundef_masked_undef() {
  %v = and i8 undef, 0
  ret i8 %v
}
define noundef i8 @tgt_noundef_masked_undef() {
  %v = and i8 undef, 0
  ret i8 %v
}

; expect: incorrect
define void @src_noundef_at_call(i8 %x) {
  call void @take(i8 %x)
  ret void
}
define void @tgt_noundef_at_call(i8 %x) {
  call void @take(i8 noundef %x)
  ret void
}

; expect: incorrect
define i8 @src_noundef_call_result() {
  %v = call i8 @give()
  ret i8 %v
}
define i8 @tgt_noundef_call_result() {
  %v = call noundef i8 @give()
  ret i8 %v
}

; expect: correct
define i1 @src_range_folds_compare(i8 range(i8 0, 4) %x) {
  %c = icmp ult i8 %x, 4
  ret i1 %c
}
define i1 @tgt_range_folds_compare(i8 range(i8 0, 4) %x) {
  ret i1 true
}

; expect: incorrect
define i1 @src_range_end_is_open(i8 range(i8 0, 4) %x) {
  %c = icmp ult i8 %x, 3
  ret i1 %c
}
define i1 @tgt_range_end_is_open(i8 range(i8 0, 4) %x) {
  ret i1 true
}

; expect: correct
define i1 @src_range_wraps(i8 range(i8 -2, 2) %x) {
  %c = icmp eq i8 %x, 2
  ret i1 %c
}
define i1 @tgt_range_wraps(i8 range(i8 -2, 2) %x) {
  ret i1 false
}

; expect: incorrect
define i8 @src_range_is_not_ub(i8 range(i8 0, 4) %x) {
  ret i8 0
}
define i8 @tgt_range_is_not_ub(i8 range(i8 0, 4) %x) {
  %d = udiv i8 1, %x
  ret i8 0
}

; expect: correct
define i8 @src_range_on_result(i8 %x) {
  %v = and i8 %x, 7
  ret i8 %v
}
define range(i8 0, 8) i8 @tgt_range_on_result(i8 %x) {
  %v = and i8 %x, 7
  ret i8 %v
}

; expect: incorrect
define i8 @src_range_on_result_too_tight(i8 %x) {
  %v = and i8 %x, 7
  ret i8 %v
}
define range(i8 0, 7) i8 @tgt_range_on_result_too_tight(i8 %x) {
  %v = and i8 %x, 7
  ret i8 %v
}

; expect: incorrect
define <2 x i8> @src_range_for_each_lane() {
  ret <2 x i8> <i8 0, i8 9>
}
define range(i8 0, 8) <2 x i8> @tgt_range_for_each_lane() {
  ret <2 x i8> <i8 0, i8 9>
}

; expect: correct
define i8 @src_range_poisons_one_lane(<2 x i8> %x) {
  %e = extractelement <2 x i8> <i8 0, i8 9>, i32 0
  ret i8 %e
}
define i8 @tgt_range_poisons_one_lane(<2 x i8> %x) {
  %a = call range(i8 0, 8) <2 x i8> @llvm.umax.v2i8(<2 x i8> <i8 0, i8 9>, <2 x i8> zeroinitializer)
  %e = extractelement <2 x i8> %a, i32 0
  ret i8 %e
}

; expect: incorrect
define void @src_range_on_call_operand(i8 %x) {
  call void @take(i8 %x)
  ret void
}
define void @tgt_range_on_call_operand(i8 %x) {
  call void @take(i8 range(i8 0, 4) %x)
  ret void
}

; expect: incorrect
define i8 @src_range_on_ctpop(i8 %x) {
  %v = call i8 @llvm.ctpop.i8(i8 %x)
  ret i8 %v
}
define i8 @tgt_range_on_ctpop(i8 %x) {
  %v = call range(i8 0, 8) i8 @llvm.ctpop.i8(i8 %x)
  ret i8 %v
}

; expect: correct
define i1 @src_range_metadata(ptr %p) {
  %v = load i8, ptr %p, !range !1
  %c = icmp ult i8 %v, 4
  ret i1 %c
}
define i1 @tgt_range_metadata(ptr %p) {
  ret i1 true
}

; expect: correct
define i1 @src_range_metadata_gap(ptr %p) {
  %v = load i8, ptr %p, !range !2
  %c = icmp eq i8 %v, 5
  ret i1 %c
}
define i1 @tgt_range_metadata_gap(ptr %p) {
  ret i1 false
}

; expect: incorrect
define i1 @src_range_metadata_second_part(ptr %p) {
  %v = load i8, ptr %p, !range !2
  %c = icmp eq i8 %v, 9
  ret i1 %c
}
define i1 @tgt_range_metadata_second_part(ptr %p) {
  ret i1 false
}

; expect: incorrect
define i8 @src_add_range_metadata(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_add_range_metadata(ptr %p) {
  %v = load i8, ptr %p, !range !4
  ret i8 %v
}

; expect: correct
define void @src_unused_range_metadata(ptr %p) {
  %v = load i8, ptr %p
  ret void
}
define void @tgt_unused_range_metadata(ptr %p) {
  %v = load i8, ptr %p, !range !1
  ret void
}

; expect: incorrect
define void @src_unused_noundef_metadata(ptr %p) {
  %v = load i8, ptr %p
  ret void
}
define void @tgt_unused_noundef_metadata(ptr %p) {
  %v = load i8, ptr %p, !noundef !0
  ret void
}

; expect: incorrect
define i8 @src_range_metadata_on_call() {
  %v = call i8 @give()
  ret i8 %v
}
define i8 @tgt_range_metadata_on_call() {
  %v = call i8 @give(), !range !1
  ret i8 %v
}

; expect: not-correct
define ptr @src_add_nonnull_metadata(ptr %p) {
  %v = load ptr, ptr %p
  ret ptr %v
}
define ptr @tgt_add_nonnull_metadata(ptr %p) {
  %v = load ptr, ptr %p, !nonnull !0
  ret ptr %v
}

; expect: not-correct
define ptr @src_add_align_metadata(ptr %p) {
  %v = load ptr, ptr %p
  ret ptr %v
}
define ptr @tgt_add_align_metadata(ptr %p) {
  %v = load ptr, ptr %p, !align !3
  ret ptr %v
}

; expect: not-correct
define void @src_add_dereferenceable_metadata(ptr %p) {
  %v = load ptr, ptr %p
  ret void
}
define void @tgt_add_dereferenceable_metadata(ptr %p) {
  %v = load ptr, ptr %p, !dereferenceable !3
  ret void
}

; expect: not-correct
define i8 @src_add_invariant_load(ptr %p) {
  store i8 1, ptr %p
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_add_invariant_load(ptr %p) {
  store i8 1, ptr %p
  %v = load i8, ptr %p, !invariant.load !0
  ret i8 %v
}

; expect: correct
define i1 @src_nonnull_folds_compare(ptr nonnull %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}
define i1 @tgt_nonnull_folds_compare(ptr nonnull %p) {
  ret i1 false
}

; expect: incorrect
define ptr @src_add_nonnull_result(ptr %p) {
  ret ptr %p
}
define nonnull ptr @tgt_add_nonnull_result(ptr %p) {
  ret ptr %p
}

; expect: correct
define void @src_unused_nonnull(ptr %p) {
  ret void
}
define void @tgt_unused_nonnull(ptr nonnull %p) {
  ret void
}

; expect: incorrect
define void @src_nonnull_with_noundef(ptr noundef %p) {
  ret void
}
define void @tgt_nonnull_with_noundef(ptr noundef nonnull %p) {
  ret void
}

; expect: correct
define i1 @src_dereferenceable_is_nonnull(ptr dereferenceable(1) %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}
define i1 @tgt_dereferenceable_is_nonnull(ptr dereferenceable(1) %p) {
  ret i1 false
}

; expect: incorrect
define i1 @src_dereferenceable_or_null_may_be_null(ptr dereferenceable_or_null(1) %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}
define i1 @tgt_dereferenceable_or_null_may_be_null(ptr dereferenceable_or_null(1) %p) {
  ret i1 false
}

; expect: correct
define void @src_dereferenceable_allows_load(ptr dereferenceable(4) %p) {
  ret void
}
define void @tgt_dereferenceable_allows_load(ptr dereferenceable(4) %p) {
  %v = load i32, ptr %p, align 1
  ret void
}

; expect: incorrect
define void @src_dereferenceable_has_an_end(ptr dereferenceable(3) %p) {
  ret void
}
define void @tgt_dereferenceable_has_an_end(ptr dereferenceable(3) %p) {
  %v = load i32, ptr %p, align 1
  ret void
}

; expect: incorrect
define void @src_dereferenceable_is_not_aligned(ptr dereferenceable(4) %p) {
  ret void
}
define void @tgt_dereferenceable_is_not_aligned(ptr dereferenceable(4) %p) {
  %v = load i32, ptr %p, align 4
  ret void
}

; expect: incorrect
define void @src_dereferenceable_is_not_writable(ptr dereferenceable(1) %p) {
  ret void
}
define void @tgt_dereferenceable_is_not_writable(ptr dereferenceable(1) %p) {
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  ret void
}

; expect: correct
define void @src_dereferenceable_is_noundef(ptr dereferenceable(1) %p) {
  ret void
}
define void @tgt_dereferenceable_is_noundef(ptr noundef dereferenceable(1) %p) {
  ret void
}

; expect: incorrect
define void @src_widen_dereferenceable(ptr dereferenceable(4) %p) {
  ret void
}
define void @tgt_widen_dereferenceable(ptr dereferenceable(8) %p) {
  ret void
}

; expect: incorrect
define ptr @src_dereferenceable_call_result() {
  %p = call ptr @give_pointer()
  ret ptr %p
}
define ptr @tgt_dereferenceable_call_result() {
  %p = call dereferenceable(4) ptr @give_pointer()
  ret ptr %p
}

; expect: incorrect
define void @src_dereferenceable_call_operand(ptr %p) {
  call void @take_pointer(ptr %p)
  ret void
}
define void @tgt_dereferenceable_call_operand(ptr %p) {
  call void @take_pointer(ptr dereferenceable(1) %p)
  ret void
}

; expect: correct
define i64 @src_align_clears_low_bits(ptr align 8 %p) {
  %i = ptrtoint ptr %p to i64
  %l = and i64 %i, 7
  ret i64 %l
}
define i64 @tgt_align_clears_low_bits(ptr align 8 %p) {
  ret i64 0
}

; expect: incorrect
define i64 @src_align_keeps_next_bit(ptr align 8 %p) {
  %i = ptrtoint ptr %p to i64
  %l = and i64 %i, 8
  ret i64 %l
}
define i64 @tgt_align_keeps_next_bit(ptr align 8 %p) {
  ret i64 0
}

; expect: correct
define i32 @src_align_raises_load(ptr align 4 %p) {
  %v = load i32, ptr %p, align 1
  ret i32 %v
}
define i32 @tgt_align_raises_load(ptr align 4 %p) {
  %v = load i32, ptr %p, align 4
  ret i32 %v
}

; expect: incorrect
define ptr @src_align_on_result(ptr align 4 %p) {
  %q = getelementptr i8, ptr %p, i64 2
  ret ptr %q
}
define align 4 ptr @tgt_align_on_result(ptr align 4 %p) {
  %q = getelementptr i8, ptr %p, i64 2
  ret ptr %q
}

; expect: correct
define i1 @src_nofpclass_nan(float nofpclass(nan) %x) {
  %c = fcmp uno float %x, 0.0
  ret i1 %c
}
define i1 @tgt_nofpclass_nan(float nofpclass(nan) %x) {
  ret i1 false
}

; expect: incorrect
define i1 @src_nofpclass_qnan_only(float nofpclass(qnan) %x) {
  %c = fcmp uno float %x, 0.0
  ret i1 %c
}
define i1 @tgt_nofpclass_qnan_only(float nofpclass(qnan) %x) {
  ret i1 false
}

; expect: correct
define float @src_nofpclass_after_fabs(float %x) {
  %v = call float @llvm.fabs.f32(float %x)
  ret float %v
}
define nofpclass(ninf nnorm nsub nzero) float @tgt_nofpclass_after_fabs(float %x) {
  %v = call float @llvm.fabs.f32(float %x)
  ret float %v
}

; expect: incorrect
define float @src_nofpclass_nzero(float %x) {
  %v = fneg float %x
  ret float %v
}
define nofpclass(nzero) float @tgt_nofpclass_nzero(float %x) {
  %v = fneg float %x
  ret float %v
}

; expect: incorrect
define float @src_nofpclass_on_call() {
  %v = call float @give_float()
  ret float %v
}
define float @tgt_nofpclass_on_call() {
  %v = call nofpclass(sub) float @give_float()
  ret float %v
}

; expect: correct
define i8 @src_returned_holds(i8 noundef %x) {
  ret i8 %x
}
define i8 @tgt_returned_holds(i8 noundef returned %x) {
  ret i8 %x
}

; expect: not-correct
define i8 @src_returned_broken(i8 noundef %x) {
  %v = add i8 %x, 1
  ret i8 %v
}
define i8 @tgt_returned_broken(i8 noundef returned %x) {
  %v = add i8 %x, 1
  ret i8 %v
}

; expect: not-correct
define i8 @src_add_zeroext(i8 %x) {
  ret i8 %x
}
define zeroext i8 @tgt_add_zeroext(i8 %x) {
  ret i8 %x
}

; expect: not-correct
define i8 @src_change_convention(i8 %x) {
  ret i8 %x
}
define fastcc i8 @tgt_change_convention(i8 %x) {
  ret i8 %x
}

; expect: not-correct
define i8 @src_add_noalias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  %v = load i8, ptr %q
  ret i8 %v
}
define i8 @tgt_add_noalias(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p
  %v = load i8, ptr %q
  ret i8 %v
}

; expect: not-correct
define void @src_add_writable(ptr dereferenceable(1) %p) {
  ret void
}
define void @tgt_add_writable(ptr writable dereferenceable(1) %p) {
  ret void
}

; expect: not-correct
define void @src_add_dead_on_return(ptr %p) {
  store i8 1, ptr %p
  ret void
}
define void @tgt_add_dead_on_return(ptr dead_on_return %p) {
  store i8 1, ptr %p
  ret void
}

; expect: not-correct
define i8 @src_add_initializes(ptr %p) {
  %v = load i8, ptr %p
  store i8 1, ptr %p
  ret i8 %v
}
define i8 @tgt_add_initializes(ptr initializes((0, 1)) %p) {
  %v = load i8, ptr %p
  store i8 1, ptr %p
  ret i8 %v
}
