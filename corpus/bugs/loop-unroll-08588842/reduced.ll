; RUN: opt -S -unroll-runtime -passes=loop-unroll %s
define void @f(i8 %x) {
entry:
  br label %bb2

bb1:
  ret void

bb2:
  %v1 = phi i8 [ 0, %entry ], [ %v2, %bb2 ]
  call void @callee()
  %v2 = add nsw i8 %v1, 2
  %v3 = icmp uge i8 %v1, %x
  br i1 %v3, label %bb1, label %bb2
}

declare void @callee()
