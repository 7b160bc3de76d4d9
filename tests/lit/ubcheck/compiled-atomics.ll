; In one thread, compiled code must do what the atomic instruction computes.
; REQUIRES: x86-64
; RUN: %exits 3 ubcheck --llc llc %s | grep bounded
; RUN: env MOCK_REPLACE='s/atomicrmw sub/atomicrmw add/' %exits 1 ubcheck --llc mock-llc %s | grep incorrect

define i32 @f(ptr %p, i32 %x) {
  %r = atomicrmw sub ptr %p, i32 %x release, align 4
  ret i32 %r
}
