; ubcheck --llvm 22 pair.ll
define void @src(i8 %x) {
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

define void @tgt(i8 %x) {
entry:
  %0 = add i8 %x, 1
  %1 = lshr i8 %0, 1
  %2 = add nuw i8 %1, 1
  %3 = freeze i8 %2
  %4 = add i8 %3, -1
  %xtraiter = and i8 %3, 7
  %5 = icmp ult i8 %4, 7
  br i1 %5, label %bb2.epil.preheader, label %entry.new

entry.new:
  %unroll_iter = sub i8 %3, %xtraiter
  br label %bb2

bb1.unr-lcssa:
  %v1.unr = phi i8 [ %v2.7, %bb2 ]
  %lcmp.mod = icmp ne i8 %xtraiter, 0
  br i1 %lcmp.mod, label %bb2.epil.preheader, label %bb1

bb2.epil.preheader:
  %v1.epil.init = phi i8 [ 0, %entry ], [ %v1.unr, %bb1.unr-lcssa ]
  %lcmp.mod1 = icmp ne i8 %xtraiter, 0
  call void @llvm.assume(i1 %lcmp.mod1)
  br label %bb2.epil

bb2.epil:
  %v1.epil = phi i8 [ %v1.epil.init, %bb2.epil.preheader ], [ %v2.epil, %bb2.epil ]
  %epil.iter = phi i8 [ 0, %bb2.epil.preheader ], [ %epil.iter.next, %bb2.epil ]
  call void @callee()
  %v2.epil = add nsw i8 %v1.epil, 2
  %v3.epil = icmp uge i8 %v1.epil, %x
  %epil.iter.next = add i8 %epil.iter, 1
  %epil.iter.cmp = icmp ne i8 %epil.iter.next, %xtraiter
  br i1 %epil.iter.cmp, label %bb2.epil, label %bb1.epilog-lcssa

bb1.epilog-lcssa:
  br label %bb1

bb1:
  ret void

bb2:
  %v1 = phi i8 [ 0, %entry.new ], [ %v2.7, %bb2 ]
  %niter = phi i8 [ 0, %entry.new ], [ %niter.next.7, %bb2 ]
  call void @callee()
  call void @callee()
  call void @callee()
  call void @callee()
  call void @callee()
  call void @callee()
  call void @callee()
  call void @callee()
  %v2.7 = add nsw i8 %v1, 16
  %niter.next.7 = add i8 %niter, 8
  %niter.ncmp.7 = icmp eq i8 %niter.next.7, %unroll_iter
  br i1 %niter.ncmp.7, label %bb1.unr-lcssa, label %bb2
}

declare void @callee()
declare void @llvm.assume(i1)
