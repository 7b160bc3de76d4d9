; expect: not-correct
; A nonzero integer constant may be the address of memory that LLVM did not allocate, so the source is defined.
; opt -O2 folds such a load to inttoptr. The target loses or changes what is done there.
@k = constant i64 4096

define void @src() {
  %a = alloca i64
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @k, i64 8, i1 false)
  %p = load ptr, ptr %a
  store i32 1, ptr %p
  ret void
}

define void @tgt() {
  ret void
}
