; Memory, addresses and lifetimes.

@a = global i32 0, align 4
@b = global i32 0, align 4
@table = constant [2 x i8] [i8 3, i8 5]
@outside = external global i32
@outside_constant = external constant i8

; expect: correct
define i8 @src_forward_store(ptr %p, i8 %x) {
  store i8 %x, ptr %p
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_forward_store(ptr %p, i8 %x) {
  store i8 %x, ptr %p
  ret i8 %x
}

; expect: incorrect
define i8 @src_forward_past_alias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_forward_past_alias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; expect: incorrect
define i32 @src_argument_may_be_global(ptr %p) {
  store i32 1, ptr @a
  store i32 2, ptr %p
  %v = load i32, ptr @a
  ret i32 %v
}
define i32 @tgt_argument_may_be_global(ptr %p) {
  store i32 1, ptr @a
  store i32 2, ptr %p
  ret i32 1
}

; expect: correct
define i1 @src_globals_are_distinct() {
  %c = icmp eq ptr @a, @b
  ret i1 %c
}
define i1 @tgt_globals_are_distinct() {
  ret i1 false
}

; expect: not-correct
define i1 @src_end_may_touch_next_global() {
  %e = getelementptr i8, ptr @a, i64 4
  %c = icmp eq ptr %e, @b
  ret i1 %c
}
define i1 @tgt_end_may_touch_next_global() {
  ret i1 false
}

; expect: incorrect
define i32 @src_global_may_have_changed() {
  %v = load i32, ptr @a
  ret i32 %v
}
define i32 @tgt_global_may_have_changed() {
  ret i32 0
}

; expect: correct
define i8 @src_constant_is_folded() {
  %p = getelementptr i8, ptr @table, i64 1
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_constant_is_folded() {
  ret i8 5
}

; expect: correct
define void @src_store_to_constant() {
  store i8 1, ptr @table
  ret void
}
define void @tgt_store_to_constant() {
  unreachable
}

; expect: incorrect
define i8 @src_external_constant_is_unknown() {
  %v = load i8, ptr @outside_constant
  ret i8 %v
}
define i8 @tgt_external_constant_is_unknown() {
  ret i8 0
}

; expect: not-correct
define i8 @src_external_may_be_larger() {
  %p = getelementptr i8, ptr @outside, i64 4
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_external_may_be_larger() {
  unreachable
}

; expect: correct
define i8 @src_past_the_end_of_a_definition() {
  %p = getelementptr i8, ptr @a, i64 4
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_past_the_end_of_a_definition() {
  unreachable
}

; expect: correct
define i8 @src_load_from_null() {
  %v = load i8, ptr null
  ret i8 %v
}
define i8 @tgt_load_from_null() {
  unreachable
}

; expect: correct
define void @src_store_to_poison() {
  store i8 0, ptr poison
  ret void
}
define void @tgt_store_to_poison() {
  unreachable
}

; expect: correct
define void @src_drop_store_of_poison(ptr %p) {
  store i8 poison, ptr %p
  ret void
}
define void @tgt_drop_store_of_poison(ptr %p) {
  ret void
}

; expect: incorrect
define void @src_drop_store_of_undef(ptr %p) {
  store i8 undef, ptr %p
  ret void
}
define void @tgt_drop_store_of_undef(ptr %p) {
  ret void
}

; expect: correct
define void @src_drop_overwritten_store(ptr %p) {
  store i8 1, ptr %p
  store i16 2, ptr %p, align 1
  ret void
}
define void @tgt_drop_overwritten_store(ptr %p) {
  store i16 2, ptr %p, align 1
  ret void
}

; expect: incorrect
define void @src_drop_partly_overwritten_store(ptr %p) {
  store i16 513, ptr %p, align 1
  store i8 2, ptr %p
  ret void
}
define void @tgt_drop_partly_overwritten_store(ptr %p) {
  store i8 2, ptr %p
  ret void
}

; expect: correct
define i8 @src_little_endian(ptr %p) {
  store i16 513, ptr %p
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_little_endian(ptr %p) {
  store i16 513, ptr %p
  ret i8 1
}

; expect: incorrect
define i8 @src_widen_load(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_widen_load(ptr %p) {
  %w = load i16, ptr %p, align 1
  %v = trunc i16 %w to i8
  ret i8 %v
}

; expect: incorrect
define i8 @src_widen_load_spreads_poison(ptr dereferenceable(2) %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_widen_load_spreads_poison(ptr dereferenceable(2) %p) {
  %w = load i16, ptr %p, align 1
  %v = trunc i16 %w to i8
  ret i8 %v
}

; expect: correct
define i8 @src_widen_load_as_vector(ptr dereferenceable(2) %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_widen_load_as_vector(ptr dereferenceable(2) %p) {
  %w = load <2 x i8>, ptr %p, align 1
  %v = extractelement <2 x i8> %w, i32 0
  ret i8 %v
}

; expect: incorrect
define void @src_raise_store_alignment(ptr %p) {
  store i16 0, ptr %p, align 1
  ret void
}
define void @tgt_raise_store_alignment(ptr %p) {
  store i16 0, ptr %p, align 2
  ret void
}

; expect: not-correct
define void @src_invent_store(ptr %p) {
  %v = load i8, ptr %p
  ret void
}
define void @tgt_invent_store(ptr %p) {
  %v = load i8, ptr %p
  store i8 %v, ptr %p
  ret void
}

; expect: correct
define i8 @src_fresh_local_is_undef() {
  %a = alloca i8
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_fresh_local_is_undef() {
  ret i8 42
}

; expect: incorrect
define i8 @src_fresh_local_is_not_poison() {
  %a = alloca i8
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_fresh_local_is_not_poison() {
  ret i8 poison
}

; expect: correct
define i8 @src_local_is_no_argument(ptr %p) {
  %a = alloca i8
  store i8 1, ptr %a
  store i8 2, ptr %p
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_local_is_no_argument(ptr %p) {
  store i8 2, ptr %p
  ret i8 1
}

; expect: correct
define i1 @src_local_is_not_null() {
  %a = alloca i8
  %c = icmp eq ptr %a, null
  ret i1 %c
}
define i1 @tgt_local_is_not_null() {
  ret i1 false
}

; expect: incorrect
define void @src_overaligned_access_to_local() {
  %a = alloca i32, align 1
  store i32 0, ptr %a, align 1
  ret void
}
define void @tgt_overaligned_access_to_local() {
  %a = alloca i32, align 1
  store i32 0, ptr %a, align 4
  ret void
}

; expect: incorrect
define void @src_shrink_local() {
  %a = alloca i32
  store i32 0, ptr %a
  ret void
}
define void @tgt_shrink_local() {
  %a = alloca i16, align 4
  store i32 0, ptr %a
  ret void
}

; expect: correct
define i8 @src_lifetime_start_resets() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  store i8 1, ptr %a
  call void @llvm.lifetime.start.p0(ptr %a)
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_lifetime_start_resets() {
  ret i8 9
}

; expect: incorrect
define void @src_store_after_lifetime() {
  %a = alloca i8
  store i8 1, ptr %a
  ret void
}
define void @tgt_store_after_lifetime() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  store i8 1, ptr %a
  ret void
}

; expect: incorrect
define ptr @src_add_inbounds(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  ret ptr %q
}
define ptr @tgt_add_inbounds(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 1
  ret ptr %q
}

; expect: correct
define ptr @src_inbounds_to_nusw(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  ret ptr %q
}
define ptr @tgt_inbounds_to_nusw(ptr %p, i64 %i) {
  %q = getelementptr nusw i8, ptr %p, i64 %i
  ret ptr %q
}

; expect: incorrect
define ptr @src_inbounds_to_nuw(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  ret ptr %q
}
define ptr @tgt_inbounds_to_nuw(ptr %p, i64 %i) {
  %q = getelementptr nuw i8, ptr %p, i64 %i
  ret ptr %q
}

; expect: correct
define ptr @src_inbounds_of_zero(ptr %p) {
  ret ptr %p
}
define ptr @tgt_inbounds_of_zero(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 0
  ret ptr %q
}

; expect: correct
define ptr @src_inbounds_from_null() {
  %q = getelementptr inbounds i8, ptr null, i64 1
  ret ptr %q
}
define ptr @tgt_inbounds_from_null() {
  ret ptr poison
}

; expect: correct
define ptr @src_inbounds_to_the_end() {
  %q = getelementptr i8, ptr @a, i64 4
  ret ptr %q
}
define ptr @tgt_inbounds_to_the_end() {
  %q = getelementptr inbounds i8, ptr @a, i64 4
  ret ptr %q
}

; expect: incorrect
define ptr @src_inbounds_past_the_end() {
  %q = getelementptr i8, ptr @a, i64 5
  ret ptr %q
}
define ptr @tgt_inbounds_past_the_end() {
  %q = getelementptr inbounds i8, ptr @a, i64 5
  ret ptr %q
}

; expect: incorrect
define ptr @src_inbounds_there_and_back() {
  ret ptr @a
}
define ptr @tgt_inbounds_there_and_back() {
  %q = getelementptr inbounds [8 x i8], ptr @a, i64 1, i64 -8
  ret ptr %q
}

; expect: correct
define ptr @src_index_is_sign_extended(ptr %p, i8 %i) {
  %q = getelementptr i8, ptr %p, i8 %i
  ret ptr %q
}
define ptr @tgt_index_is_sign_extended(ptr %p, i8 %i) {
  %w = sext i8 %i to i64
  %q = getelementptr i8, ptr %p, i64 %w
  ret ptr %q
}

; expect: correct
define ptr @src_field_offset(ptr %p) {
  %q = getelementptr {i8, i32}, ptr %p, i64 0, i32 1
  ret ptr %q
}
define ptr @tgt_field_offset(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4
  ret ptr %q
}

; expect: correct
define ptr @src_packed_field_offset(ptr %p) {
  %q = getelementptr <{i8, i32}>, ptr %p, i64 0, i32 1
  ret ptr %q
}
define ptr @tgt_packed_field_offset(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  ret ptr %q
}

; expect: not-correct
define ptr @src_equal_addresses_differ_in_provenance(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  %s = select i1 %c, ptr %p, ptr %q
  ret ptr %s
}
define ptr @tgt_equal_addresses_differ_in_provenance(ptr %p, ptr %q) {
  ret ptr %q
}

; expect: correct
define void @src_empty_memset(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 0, i1 false)
  ret void
}
define void @tgt_empty_memset(ptr %p) {
  ret void
}

; expect: correct
define void @src_memset_as_store(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 false)
  ret void
}
define void @tgt_memset_as_store(ptr %p) {
  store i16 257, ptr %p, align 1
  ret void
}

; expect: incorrect
define void @src_memmove_to_memcpy(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 false)
  ret void
}
define void @tgt_memmove_to_memcpy(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 2, i1 false)
  ret void
}

; expect: correct
define void @src_memcpy_onto_itself(ptr %p) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %p, i64 2, i1 false)
  ret void
}
define void @tgt_memcpy_onto_itself(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 2, i1 false)
  ret void
}

; expect: incorrect
define void @src_align_on_memset(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 false)
  ret void
}
define void @tgt_align_on_memset(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 2 %p, i8 1, i64 2, i1 false)
  ret void
}

; expect: not-correct
define void @src_drop_volatile_load(ptr %p) {
  %v = load volatile i8, ptr %p
  ret void
}
define void @tgt_drop_volatile_load(ptr %p) {
  ret void
}

; expect: not-correct
define void @src_drop_atomicity(ptr %p) {
  store atomic i8 1, ptr %p release, align 1
  ret void
}
define void @tgt_drop_atomicity(ptr %p) {
  store i8 1, ptr %p
  ret void
}
