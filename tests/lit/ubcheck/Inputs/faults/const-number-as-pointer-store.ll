; expect: not-correct
; A nonzero integer constant may be the address of memory that LLVM did not allocate, so the source is defined.
; opt -O2 folds such a load to inttoptr. The target loses or changes what is done there.
@k = constant i64 4096

define void @src() {
  %p = load ptr, ptr @k
  store i32 1, ptr %p
  ret void
}

define void @tgt() {
  store i32 2, ptr inttoptr (i64 4096 to ptr)
  ret void
}
