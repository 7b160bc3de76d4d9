; What the oracle cannot see is never called correct, and does not hide what it can.
; RUN: %exits 1 ubcheck %s | FileCheck %s

; CHECK: @src_extension: unsupported: {{.*}}zeroext
define zeroext i8 @src_extension(i8 %x) {
  ret i8 %x
}
define signext i8 @tgt_extension(i8 %x) {
  ret i8 %x
}

; CHECK: @src_convention: unsupported: {{.*}}calling convention
define i8 @src_convention(i8 %x) {
  ret i8 %x
}
define fastcc i8 @tgt_convention(i8 %x) {
  ret i8 %x
}

declare void @use(i8)

; CHECK: @src_operand: unsupported: {{.*}}zeroext
define void @src_operand(i8 %x) {
  call void @use(i8 zeroext %x)
  ret void
}
define void @tgt_operand(i8 %x) {
  call void @use(i8 %x)
  ret void
}

; CHECK: @src_swapped: unsupported: {{.*}}zeroext
define void @src_swapped(i8 %x, i8 %y) {
  call void @use(i8 zeroext %x)
  call void @use(i8 signext %y)
  ret void
}
define void @tgt_swapped(i8 %x, i8 %y) {
  call void @use(i8 signext %x)
  call void @use(i8 zeroext %y)
  ret void
}

; CHECK: @src_kept: correct
define zeroext i8 @src_kept(i8 signext %x) {
  call void @use(i8 zeroext %x)
  %r = add i8 %x, 0
  ret i8 %r
}
define zeroext i8 @tgt_kept(i8 signext %x) {
  call void @use(i8 zeroext %x)
  ret i8 %x
}

; CHECK: @src_wrong_anyway: incorrect
define zeroext i8 @src_wrong_anyway() {
  ret i8 1
}
define i8 @tgt_wrong_anyway() {
  ret i8 2
}

; CHECK: @src_narrow_load: unsupported: {{.*}}not whole bytes
define i1 @src_narrow_load(ptr %p) {
  %byte = load i8, ptr %p
  %r = trunc i8 %byte to i1
  ret i1 %r
}
define i1 @tgt_narrow_load(ptr %p) {
  %r = load i1, ptr %p
  ret i1 %r
}

; The caller may have stored an i1 there.
; CHECK: @src_narrow_and_wrong: incorrect
define i1 @src_narrow_and_wrong(ptr %p) {
  %r = load i1, ptr %p
  ret i1 %r
}
define i1 @tgt_narrow_and_wrong(ptr %p) {
  ret i1 true
}

; CHECK: @src_errno: unknown: {{.*}}errno
define void @src_errno() {
  call void @use(i8 0)
  ret void
}
define void @tgt_errno() memory(readwrite, errnomem: none) {
  call void @use(i8 0)
  ret void
}

; CHECK: @src_target_state: unknown: the target has memory on
define void @src_target_state() {
  call void @use(i8 0)
  ret void
}
define void @tgt_target_state() memory(readwrite, target_mem0: none) {
  call void @use(i8 0)
  ret void
}
