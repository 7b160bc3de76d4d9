; RUN: %exits 1 ubcheck %s | FileCheck %s

; CHECK: @src_forward: correct{{$}}
define i8 @src_forward(ptr %p, ptr %q) {
  store i8 1, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_forward(ptr %p, ptr %q) {
  store i8 1, ptr %p
  ret i8 1
}

; CHECK: @src_may_alias: incorrect (value){{$}}
define i8 @src_may_alias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_may_alias(ptr %p, ptr %q) {
  store i8 1, ptr %p
  store i8 2, ptr %q
  ret i8 1
}

; CHECK: @src_lost_store: incorrect (memory){{$}}
define i8 @src_lost_store(ptr %p, ptr %q) {
  store i8 1, ptr %p
  ret i8 0
}
define i8 @tgt_lost_store(ptr %p, ptr %q) {
  ret i8 0
}

; CHECK: @src_new_load: incorrect (ub){{$}}
define i8 @src_new_load(ptr %p, ptr %q) {
  ret i8 0
}
define i8 @tgt_new_load(ptr %p, ptr %q) {
  %v = load i8, ptr %p
  ret i8 0
}

; CHECK: @src_dereferenceable: correct{{$}}
define i8 @src_dereferenceable(ptr dereferenceable(1) %p) {
  ret i8 0
}
define i8 @tgt_dereferenceable(ptr dereferenceable(1) %p) {
  %v = load i8, ptr %p
  ret i8 0
}

; CHECK: @src_alignment: incorrect (ub){{$}}
define i8 @src_alignment(ptr %p, ptr %q) {
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_alignment(ptr %p, ptr %q) {
  %r = load i8, ptr %p, align 2
  ret i8 %r
}

; CHECK: @src_gain_inbounds: incorrect (poison){{$}}
define ptr @src_gain_inbounds(ptr %p) {
  %r = getelementptr i8, ptr %p, i64 1
  ret ptr %r
}
define ptr @tgt_gain_inbounds(ptr %p) {
  %r = getelementptr inbounds i8, ptr %p, i64 1
  ret ptr %r
}

; CHECK: @src_gain_readonly: incorrect (ub){{$}}
define void @src_gain_readonly(ptr %p) {
  store i8 0, ptr %p
  ret void
}
define void @tgt_gain_readonly(ptr readonly %p) {
  store i8 0, ptr %p
  ret void
}

; CHECK: @src_uninitialised: correct{{$}}
define i8 @src_uninitialised() {
  %a = alloca i8
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_uninitialised() {
  ret i8 undef
}

; CHECK: @src_uninitialised_to_poison: incorrect (poison; needs undef){{$}}
define i8 @src_uninitialised_to_poison() {
  %a = alloca i8
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_uninitialised_to_poison() {
  ret i8 poison
}

; CHECK: @src_little_endian: correct{{$}}
define i8 @src_little_endian() {
  %a = alloca i16
  store i16 258, ptr %a
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_little_endian() {
  ret i8 2
}

; CHECK: @src_memset: correct{{$}}
define void @src_memset(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 2, i1 false)
  ret void
}
define void @tgt_memset(ptr %p) {
  store i16 257, ptr %p, align 1
  ret void
}

; CHECK: @src_constant: correct{{$}}
define i8 @src_constant() {
  %r = load i8, ptr getelementptr (i8, ptr @table, i64 1)
  ret i8 %r
}
define i8 @tgt_constant() {
  ret i8 7
}

; CHECK: @src_call_operand: incorrect (memory){{$}}
define void @src_call_operand(i8 %x) {
  call void @use(i8 %x)
  ret void
}
define void @tgt_call_operand(i8 %x) {
  call void @use(i8 0)
  ret void
}

; CHECK: @src_lost_call: incorrect (memory){{$}}
define void @src_lost_call() {
  call void @use(i8 0)
  ret void
}
define void @tgt_lost_call() {
  ret void
}

; CHECK: @src_callee_writes: incorrect (value){{$}}
define i8 @src_callee_writes(ptr %p, ptr %q) {
  store i8 1, ptr %p
  call void @use(i8 0)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_callee_writes(ptr %p, ptr %q) {
  store i8 1, ptr %p
  call void @use(i8 0)
  ret i8 1
}

; CHECK: @src_private_local: correct{{$}}
define i8 @src_private_local() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @use(i8 0)
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_private_local() {
  call void @use(i8 0)
  ret i8 1
}

; CHECK: @src_callee_may_not_return: incorrect (ub){{$}}
define i8 @src_callee_may_not_return(i8 %x) {
  call void @use(i8 0)
  %r = udiv i8 1, %x
  ret i8 %r
}
define i8 @tgt_callee_may_not_return(i8 %x) {
  %r = udiv i8 1, %x
  call void @use(i8 0)
  ret i8 %r
}

; CHECK: @src_pure_call: correct{{$}}
define i8 @src_pure_call(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}
define i8 @tgt_pure_call(i8 noundef %x) {
  ret i8 0
}

; CHECK: @src_volatile: incorrect (memory){{$}}
define i8 @src_volatile(ptr %p, ptr %q) {
  %r = load volatile i8, ptr %p
  ret i8 %r
}
define i8 @tgt_volatile(ptr %p, ptr %q) {
  %r = load i8, ptr %p
  ret i8 %r
}

; CHECK: @src_noalias: correct{{$}}
define i8 @src_noalias(ptr noalias %p) {
  ret i8 0
}
define i8 @tgt_noalias(ptr noalias %p) {
  ret i8 0
}

; CHECK: @src_tbaa: incorrect (value){{$}}
define i8 @src_tbaa(ptr %p, ptr %q) {
  %r = load i8, ptr %p, !tbaa !0
  ret i8 %r
}
define i8 @tgt_tbaa(ptr %p, ptr %q) {
  ret i8 0
}

; CHECK: @src_library: correct{{$}}
define i32 @src_library() {
  %r = call i32 @abs(i32 1)
  ret i32 %r
}
define i32 @tgt_library() {
  ret i32 1
}

; CHECK: @src_trap: incorrect (ub){{$}}
define void @src_trap() {
  call void @llvm.trap()
  unreachable
}
define void @tgt_trap() {
  unreachable
}

; CHECK: @src_bundle: correct{{$}}
define i1 @src_bundle(ptr %p) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  %r = icmp eq ptr %p, null
  ret i1 %r
}
define i1 @tgt_bundle(ptr %p) {
  ret i1 false
}

; One argument's promise not to be returned does not bind another, either way round.
; CHECK: @src_returned: correct{{$}}
define ptr @src_returned(ptr %p, ptr %q) {
  ret ptr %q
}
define ptr @tgt_returned(ptr captures(none) %p, ptr captures(ret: address, provenance) %q) {
  ret ptr %q
}

; CHECK: @src_kept: incorrect (ub){{$}}
define ptr @src_kept(ptr captures(none) %p, ptr captures(ret: address, provenance) %q) {
  ret ptr %q
}
define ptr @tgt_kept(ptr captures(none) %p, ptr captures(none) %q) {
  ret ptr %q
}

; A new promise that cannot be checked does not hide a wrong store.
; CHECK: @src_promised: incorrect (memory){{$}}
define void @src_promised(ptr %p) {
  store i8 1, ptr %p
  call void @use(i8 0)
  ret void
}
define void @tgt_promised(ptr captures(none) %p) {
  store i8 2, ptr %p
  call void @use(i8 0)
  ret void
}

; What a callee does through a pointer cannot count against a target that passes one in place of poison.
; CHECK: @src_refined_pointer: correct{{$}}
define void @src_refined_pointer(ptr %p) {
  store i8 0, ptr %p
  call void @take(ptr poison)
  ret void
}
define void @tgt_refined_pointer(ptr %p) {
  store i8 0, ptr %p
  call void @take(ptr %p)
  ret void
}

; CHECK: @src_undef_pointer: {{correct|unknown}}
define void @src_undef_pointer(ptr %p) {
  store i8 0, ptr %p
  call void @take(ptr undef)
  ret void
}
define void @tgt_undef_pointer(ptr %p) {
  store i8 0, ptr %p
  call void @take(ptr %p)
  ret void
}

declare void @take(ptr)

; CHECK: @src_merged: unknown:
define ptr @src_merged() {
  ret ptr @other_text
}
define ptr @tgt_merged() {
  ret ptr @text
}

@text = private unnamed_addr constant [2 x i8] c"a\00"
@other_text = private unnamed_addr constant [2 x i8] c"a\00"
@table = constant [2 x i8] [i8 3, i8 7]
declare void @use(i8)
declare i8 @pure(i8) memory(none) nounwind willreturn
declare i32 @abs(i32)
!0 = !{!1, !1, i64 0}
!1 = !{!"char", !{!"root"}}
