; expect: correct
; The callee can write no more than the source's local holds.
declare void @f(ptr captures(none)) nounwind memory(argmem: write)
define void @src(ptr noalias writable dereferenceable(8) %p) {
  %a = alloca [1 x i8]
  call void @f(ptr %a)
  call void @llvm.memcpy(ptr %p, ptr %a, i64 1, i1 false)
  %q = getelementptr i8, ptr %p, i64 4
  %v = load i8, ptr %q
  store i8 %v, ptr %p
  ret void
}
define void @tgt(ptr noalias writable dereferenceable(8) %p) {
  call void @f(ptr %p)
  %q = getelementptr i8, ptr %p, i64 4
  %v = load i8, ptr %q
  store i8 %v, ptr %p
  ret void
}
