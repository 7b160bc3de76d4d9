; RUN: llc -O2 -mtriple=powerpc64le-unknown-linux-gnu < %s | FileCheck %s

; [PowerPC] Wrong code for select(icmp sgt(X, Y), sub nsw(X, Y), 0) of i64
; In the compiled code, the result is 9223371968135299072, but it must be 0.

; CHECK: f:
; CHECK-NOT: .Lfunc_begin0:{{.*([[:space:]]+[#/].*)*[[:space:]]+}}sub. 3, 3, 4{{.*([[:space:]]+[#/].*)*[[:space:]]+}}li 4, 0{{.*([[:space:]]+[#/].*)*[[:space:]]+}}iselgt 3, 3, 4{{.*([[:space:]]+[#/].*)*[[:space:]]+}}blr{{.*([[:space:]]+[#/].*)*[[:space:]]+}}.long 0{{.*([[:space:]]+[#/].*)*[[:space:]]+}}.quad 0

define i64 @f(i64 %x, i64 %y) {
  %v1 = icmp sgt i64 %x, %y
  %v2 = sub nsw i64 %x, %y
  %r = select i1 %v1, i64 %v2, i64 0
  ret i64 %r
}
