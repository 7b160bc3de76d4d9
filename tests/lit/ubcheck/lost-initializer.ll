; An internal global that the target only declares is not taken for the same object.
; RUN: sed 's/internal global i8 1/external global i8/' %s > %t.ll
; RUN: %exits 3 ubcheck %s %t.ll | FileCheck %s
; CHECK: unsupported: a change to the initializer of @g

@g = internal global i8 1

define i8 @f() {
  %r = load i8, ptr @g
  ret i8 %r
}
