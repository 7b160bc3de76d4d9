; A store of an aggregate should overwrite poison in its padding. That LLVM does not has long been known.
; REQUIRES: opt-22
; RUN: rm -rf %t && ubreduce %s --opt opt-22 --passes dse -o %t.ll --report %t
; RUN: FileCheck %s < %t/bug.json
; CHECK: "severity": "design-gap"

define void @f(ptr %p) {
  %v = load { <3 x i32>, <3 x i32> }, ptr %p
  store { <3 x i32>, <3 x i32> } %v, ptr %p
  ret void
}
