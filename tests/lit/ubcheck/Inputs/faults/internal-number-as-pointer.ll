; expect: not-correct
; A nonzero integer constant may be the address of memory that LLVM did not allocate, so the source is defined.
; opt -O2 folds such a load to inttoptr. The target loses or changes what is done there.
@k = internal global i64 4096

define i32 @src() {
  %p = load ptr, ptr @k
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt() {
  ret i32 poison
}
