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
