; RUN: opt -S -passes=vector-combine %s | FileCheck %s

; [VectorCombine] Hang on unreachable code
; It does not finish within 10 seconds and 4096 MB.

; CHECK: ModuleID

define <3 x i1> @f() {
entry:
  %v1 = shufflevector <3 x i1> zeroinitializer, <3 x i1> zeroinitializer, <3 x i32> <i32 3, i32 poison, i32 2>
  %v2 = shufflevector <3 x i1> zeroinitializer, <3 x i1> %v1, <3 x i32> <i32 0, i32 poison, i32 5>
  ret <3 x i1> zeroinitializer

bb1:                                              ; preds = %bb1
  %v3 = shufflevector <3 x i1> %v3, <3 x i1> %v1, <3 x i32> <i32 0, i32 poison, i32 5>
  br label %bb1
}
