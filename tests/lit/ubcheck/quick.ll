; Without the solver, what is wrong is found, and nothing is proved.
; RUN: %exits 1 ubcheck --quick --json %s | FileCheck %s

; CHECK: "function":"src_right","verdict":"unknown"
define i32 @src_right(i32 %x) {
  %r = mul i32 %x, 2
  ret i32 %r
}
define i32 @tgt_right(i32 %x) {
  %r = shl i32 %x, 1
  ret i32 %r
}

; CHECK: "function":"src_provenance","verdict":"incorrect"
define ptr @src_provenance(ptr noundef %p, ptr noundef %q) {
  %same = icmp eq ptr %q, %p
  %r = select i1 %same, ptr %q, ptr %p
  ret ptr %r
}
define ptr @tgt_provenance(ptr noundef %p, ptr noundef %q) {
  ret ptr %p
}

; Where %x is 0, undef makes no difference to the source.
; CHECK: "function":"src_absorbed","verdict":"incorrect"
define i32 @src_absorbed(i32 noundef %x) {
  %r = mul nuw i32 %x, undef
  ret i32 %r
}
define i32 @tgt_absorbed(i32 noundef %x) {
  ret i32 1
}

; But poison is not absorbed.
; CHECK: "function":"src_not_absorbed","verdict":"unknown"
define i32 @src_not_absorbed() {
  %seldom = add nsw i32 undef, 1
  %r = and i32 %seldom, 0
  ret i32 %r
}
define i32 @tgt_not_absorbed() {
  ret i32 poison
}

; Whatever the freeze picks is defined.
; CHECK: "function":"src_frozen","verdict":"incorrect"
define noundef i32 @src_frozen(i32 %x) {
  %r = freeze i32 %x
  ret i32 %r
}
define noundef i32 @tgt_frozen(i32 %x) {
  %r = add i32 %x, 0
  ret i32 %r
}

; Infinity times either zero is a NaN, which ninf lets through.
; CHECK: "function":"src_either_zero","verdict":"incorrect"
define float @src_either_zero(float %x) {
  %product = fmul nsz float %x, 0.0
  %r = fadd ninf float %product, 0.0
  ret float %r
}
define float @tgt_either_zero(float %x) {
  %r = fmul ninf nsz float %x, 0.0
  ret float %r
}

; All eight lanes must be small for the source to be defined.
; CHECK: "function":"src_all_lanes","verdict":"incorrect"
define noundef <8 x i32> @src_all_lanes(<8 x i32> %x) {
  %r = shl nuw <8 x i32> %x, <i32 31, i32 31, i32 31, i32 31, i32 31, i32 31, i32 31, i32 31>
  ret <8 x i32> %r
}
define noundef <8 x i32> @tgt_all_lanes(<8 x i32> %x) {
  ret <8 x i32> zeroinitializer
}
