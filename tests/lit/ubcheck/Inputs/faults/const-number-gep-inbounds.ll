; expect: not-correct
; A nonzero integer constant may be the address of memory that LLVM did not allocate, so the source is defined.
; opt -O2 folds such a load to inttoptr. The target loses or changes what is done there.
@k = constant i64 4096

define ptr @src() {
  %p = load ptr, ptr @k
  %q = getelementptr inbounds i8, ptr %p, i64 4
  ret ptr %q
}

define ptr @tgt() {
  ret ptr poison
}
