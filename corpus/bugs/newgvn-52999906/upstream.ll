; RUN: opt -S -passes=newgvn < %s | FileCheck %s

; This test belongs in llvm/test/Transforms/NewGVN.

; FIXME: opt does not get through this. Once it does, run update_test_checks.py.
; performCongruenceFinding: Hang on a loop that branches on icmp eq(phi, 0)
define i8 @phi_of_zext_icmp() {
entry:
  br label %bb1

bb1:
  %r = phi i8 [ 0, %entry ], [ %v6, %bb3 ]
  %v2 = phi i8 [ 0, %entry ], [ 1, %bb3 ]
  %v3 = icmp eq i8 %v2, 0
  br i1 %v3, label %bb3, label %bb2

bb2:
  %v4 = icmp ugt i8 %v2, 0
  %v5 = zext i1 %v4 to i8
  br label %bb3

bb3:
  %v6 = phi i8 [ %v5, %bb2 ], [ 1, %bb1 ]
  br i1 false, label %bb4, label %bb1

bb4:
  ret i8 %r
}
