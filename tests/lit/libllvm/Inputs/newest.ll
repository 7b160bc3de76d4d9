; try: ubcheck --libllvm 23 newest.ll

; Conditional and unconditional branches are two opcodes.
; expect: incorrect
define i8 @src_branch(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %r = phi i8 [ 1, %a ], [ 2, %0 ]
  ret i8 %r
}
define i8 @tgt_branch(i1 %c) {
  %r = select i1 %c, i8 2, i8 1
  ret i8 %r
}

; A splat is one constant.
; expect: correct
define <2 x i8> @src_splat(<2 x i8> %x) {
  %r = mul <2 x i8> %x, splat (i8 4)
  ret <2 x i8> %r
}
define <2 x i8> @tgt_splat(<2 x i8> %x) {
  %r = shl <2 x i8> %x, splat (i8 2)
  ret <2 x i8> %r
}

; expect: correct
define float @src_literal() {
  ret float f0x3F800000
}
define float @tgt_literal() {
  ret float 1.0
}

; nsz frees the sign of an operand, and not of the result.
; expect: incorrect
define float @src_nsz(float noundef %x) {
  %r = call nsz float @llvm.fabs.f32(float 0.0)
  ret float %r
}
define float @tgt_nsz(float noundef %x) {
  ret float -0.0
}

; An integer has no sign to free, so a conversion may give either zero.
; expect: correct
define float @src_nsz_of_integer() {
  %r = uitofp nsz i8 0 to float
  ret float %r
}
define float @tgt_nsz_of_integer() {
  ret float -0.0
}

; expect: incorrect
define float @src_nsz_gained(i8 noundef %x) {
  %r = sitofp i8 %x to float
  ret float %r
}
define float @tgt_nsz_gained(i8 noundef %x) {
  %r = sitofp nsz i8 %x to float
  ret float %r
}

; expect: incorrect
define float @src_minnum() {
  %r = call float @llvm.minnum.f32(float 0.0, float -0.0)
  ret float %r
}
define float @tgt_minnum() {
  ret float 0.0
}

; The object may be freed after the point at which it is said to be dereferenceable.
; expect: not-correct
define void @src_freed(ptr dereferenceable(4) %p) {
  call void @other(ptr %p)
  ret void
}
define void @tgt_freed(ptr dereferenceable(4) %p) {
  call void @other(ptr %p)
  %v = load i8, ptr %p
  ret void
}

; expect: bounded
define float @src_flushed(float noundef %x) denormal_fpenv(preservesign) {
  %r = fadd float %x, 1.0
  ret float %r
}
define float @tgt_flushed(float noundef %x) denormal_fpenv(preservesign) {
  %r = fadd float 1.0, %x
  ret float %r
}

; expect: correct
define i8 @src_noipa(i8 %x) noipa {
  %r = add i8 %x, 0
  ret i8 %r
}
define i8 @tgt_noipa(i8 %x) noipa {
  ret i8 %x
}

; expect: unsupported
define b8 @src_byte(b8 %x) {
  ret b8 %x
}
define b8 @tgt_byte(b8 %x) {
  ret b8 %x
}

declare void @other(ptr)

@device = global i32 0

; A volatile load may trap, so nothing that is undefined may move above it.
; expect: incorrect
define i32 @src_trapping_load(i32 noundef %x, i32 noundef %y) {
  %v = load volatile i32, ptr @device
  %r = udiv i32 %x, %y
  ret i32 %r
}
define i32 @tgt_trapping_load(i32 noundef %x, i32 noundef %y) {
  %r = udiv i32 %x, %y
  %v = load volatile i32, ptr @device
  ret i32 %r
}

; expect: incorrect
define i32 @src_load_returns() {
  %v = load volatile i32, ptr @device
  ret i32 %v
}
define i32 @tgt_load_returns() willreturn {
  %v = load volatile i32, ptr @device
  ret i32 %v
}

; expect: correct
define i32 @src_load_stays() {
  %v = load volatile i32, ptr @device
  %r = add i32 %v, 0
  ret i32 %r
}
define i32 @tgt_load_stays() nofree norecurse nounwind {
  %v = load volatile i32, ptr @device
  ret i32 %v
}

; expect: not-correct
define void @src_acquire_frees() {
  fence acquire
  ret void
}
define void @tgt_acquire_frees() nofree {
  fence acquire
  ret void
}

define float @zero() {
  ret float 0.0
}

; expect: not-correct
define float @src_flipped_result() {
  %r = call nsz float @zero()
  ret float %r
}
define float @tgt_flipped_result() {
  ret float -0.0
}

; expect: not-incorrect
define float @src_call_gains_nsz() {
  %r = call float @zero()
  ret float %r
}
define float @tgt_call_gains_nsz() {
  %r = call nsz float @zero()
  ret float %r
}

; expect: unknown
define float @src_other_mode(float noundef %x) denormal_fpenv(ieee, float: preservesign) {
  %r = fadd float %x, 1.0
  ret float %r
}
define float @tgt_other_mode(float noundef %x) denormal_fpenv(ieee, float: positivezero) {
  %r = fadd float %x, 1.0
  ret float %r
}
