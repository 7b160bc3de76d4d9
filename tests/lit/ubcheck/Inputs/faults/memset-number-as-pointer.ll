; expect: not-correct
; A nonzero integer constant may be the address of memory that LLVM did not allocate, so the source is defined.
; opt -O2 folds such a load to inttoptr. The target loses or changes what is done there.

define void @src() {
  %a = alloca i64
  call void @llvm.memset.p0.i64(ptr %a, i8 16, i64 8, i1 false)
  %p = load ptr, ptr %a
  store i8 1, ptr %p
  ret void
}

define void @tgt() {
  ret void
}
