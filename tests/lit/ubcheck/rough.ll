; Where the model is rough, the verdict is neither correct nor incorrect. Two plain cases mark its edge.
; RUN: %exits 1 ubcheck %s | FileCheck %s

; CHECK: @src_returned_operand: unknown:
define i8 @src_returned_operand() {
  %a = alloca i8
  store i8 1, ptr %a
  %p = call ptr @same(ptr %a)
  store i8 2, ptr %p
  %r = load i8, ptr %a
  ret i8 %r
}
define i8 @tgt_returned_operand() {
  %a = alloca i8
  store i8 1, ptr %a
  %p = call ptr @same(ptr %a)
  store i8 2, ptr %p
  ret i8 1
}

; CHECK: @src_dead_operand: unknown:
define void @src_dead_operand() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @take(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}
define void @tgt_dead_operand() {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @take(ptr %a)
  ret void
}

; A copy that is moved past the end of a lifetime copies poison.
; CHECK: @src_dead_copy: unknown:
define void @src_dead_copy(ptr noundef %p) {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  store i8 5, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 1, i1 false)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}
define void @tgt_dead_copy(ptr noundef %p) {
  %a = alloca i8
  call void @llvm.lifetime.start.p0(ptr %a)
  store i8 5, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 1, i1 false)
  ret void
}

; CHECK: @src_tail_after_escape: unknown:
define void @src_tail_after_escape() {
  %a = alloca i8
  call void @take(ptr %a)
  call void @take(ptr null)
  ret void
}
define void @tgt_tail_after_escape() {
  %a = alloca i8
  call void @take(ptr %a)
  tail call void @take(ptr null)
  ret void
}

; CHECK: @src_speculated: unknown:
define void @src_speculated() {
  ret void
}
define void @tgt_speculated() {
  %p = call ptr @same(ptr null)
  ret void
}

; CHECK: @src_leaked_promise: unknown:
define void @src_leaked_promise(ptr %p) {
  store ptr %p, ptr @slot
  call void @take(ptr null)
  ret void
}
define void @tgt_leaked_promise(ptr readonly %p) {
  store ptr %p, ptr @slot
  call void @take(ptr null)
  ret void
}

; CHECK: @src_initializes: correct
define void @src_initializes(ptr %p) {
  store i16 1, ptr %p
  ret void
}
define void @tgt_initializes(ptr initializes((0, 2)) %p) {
  store i16 1, ptr %p
  ret void
}

; CHECK: @src_initializes_more: incorrect (memory)
define void @src_initializes_more(ptr %p) {
  store i16 1, ptr %p
  ret void
}
define void @tgt_initializes_more(ptr initializes((0, 3)) %p) {
  store i16 1, ptr %p
  ret void
}

; CHECK: @src_enclosing_promise: unknown: no run was seen to end within the bound
define void @src_enclosing_promise(i1 noundef %c) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  br i1 true, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %exit, !llvm.loop !0
exit:
  ret void
}
define void @tgt_enclosing_promise(i1 noundef %c) {
  ret void
}

; CHECK: @src_signaling_nan: unknown:
define float @src_signaling_nan(float noundef %x) {
  %c = fcmp ogt float %x, 1.0
  %r = select i1 %c, float %x, float 1.0
  ret float %r
}
define float @tgt_signaling_nan(float noundef %x) {
  %r = call float @llvm.maxnum.f32(float %x, float 1.0)
  ret float %r
}

; A shuffle that copies each lane once keeps them together.
; CHECK: @src_spread_undef: correct
define <2 x i8> @src_spread_undef(i1 %c) {
  %r = select i1 %c, <2 x i8> splat (i8 1), <2 x i8> splat (i8 2)
  ret <2 x i8> %r
}
define <2 x i8> @tgt_spread_undef(i1 %c) {
  %v = select i1 %c, <2 x i8> splat (i8 1), <2 x i8> splat (i8 2)
  %r = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %r
}

; An i4 that no store of an i4 wrote is undefined.
; CHECK: @src_retyped_load: unknown:
define i4 @src_retyped_load(ptr %p) {
  store i8 1, ptr %p
  %r = load i4, ptr %p
  ret i4 %r
}
define i4 @tgt_retyped_load(ptr %p) {
  store i8 1, ptr %p
  ret i4 0
}

; CHECK: @src_retyped_constant: unknown:
define i1 @src_retyped_constant() {
  %r = load i1, ptr @one
  ret i1 %r
}
define i1 @tgt_retyped_constant() {
  ret i1 false
}

@one = constant i8 1
@slot = external global ptr
declare void @take(ptr)
declare ptr @same(ptr) memory(none) nounwind willreturn
!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}

; The local may lie at address 64, which makes the pointer null.
; CHECK: @src_stray_in_target: unknown:
define i8 @src_stray_in_target() {
  ret i8 0
}
define i8 @tgt_stray_in_target() {
  %local = alloca i8
  %p = getelementptr i8, ptr %local, i64 -64
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p)]
  ret i8 0
}

; CHECK: @src_stray_in_source: unknown:
define i8 @src_stray_in_source() {
  %local = alloca i8
  %p = getelementptr i8, ptr %local, i64 -64
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p)]
  ret i8 0
}
define i8 @tgt_stray_in_source() {
  ret i8 1
}

; CHECK: @src_stray_compared: unknown:
define i1 @src_stray_compared() {
  ret i1 false
}
define i1 @tgt_stray_compared() {
  %local = alloca i8
  %p = getelementptr i8, ptr %local, i64 -64
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; Or lower still, so that the address wraps.
; CHECK: @src_stray_wraps: unknown:
define void @src_stray_wraps() {
  ret void
}
define void @tgt_stray_wraps() {
  %local = alloca i8
  %p = getelementptr nusw i8, ptr %local, i64 -64
  call void @llvm.assume(i1 true) ["noundef"(ptr %p)]
  ret void
}
