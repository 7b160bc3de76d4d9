; Replacing a pointer with a global that it equals is wrong, but has long been known.
; REQUIRES: opt-22
; RUN: rm -rf %t && ubreduce %s --opt opt-22 --passes instsimplify -o %t.ll --report %t
; RUN: FileCheck %s < %t/bug.json
; CHECK: "severity": "design-gap"

@g = external global i8

define ptr @f(ptr %p) {
  %same = icmp eq ptr %p, @g
  %r = select i1 %same, ptr %p, ptr @g
  ret ptr %r
}
