; expect: not-correct
; A nonzero integer constant may be the address of memory that LLVM did not allocate, so the source is defined.
; opt -O2 folds such a load to inttoptr. The target loses or changes what is done there.
@k = constant [2 x i64] [i64 4096, i64 8192]

define void @src(i1 %c) {
  %i = zext i1 %c to i64
  %e = getelementptr inbounds i64, ptr @k, i64 %i
  %p = load ptr, ptr %e
  store i32 1, ptr %p
  ret void
}

define void @tgt(i1 %c) {
  store i32 1, ptr inttoptr (i64 4096 to ptr)
  ret void
}
