; RUN: opt -S -passes=bdce %s | FileCheck %s

; [BDCE] Wrong fold of lshr of smin and or introduces undefined behavior
; With %x = undef, the source returns 64, but the target has undefined behaviour at `%v2 = call noundef i8 @llvm.smin.i8(i8 %x, i8 -127)`: a value that must be defined (noundef) is poison or undef.

; CHECK-LABEL: @f(
; CHECK-NOT: i8 %x) {{[{]}}{{[[:space:]]+}}%v2 = call noundef i8 @llvm.smin.i8(i8 %x, i8 -127){{[[:space:]]+}}%r = lshr i8 %v2, 1{{[[:space:]]+}}ret i8 %r

define i8 @f(i8 %x) {
  %v1 = or i8 %x, 1
  %v2 = call noundef i8 @llvm.smin.i8(i8 %v1, i8 -127)
  %r = lshr i8 %v2, 1
  ret i8 %r
}

declare i8 @llvm.smin.i8(i8, i8)
