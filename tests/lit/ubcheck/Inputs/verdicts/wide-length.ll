; A length of 2^64 is not one of 0.
; expect: correct
define void @src(ptr %p) {
  call void @llvm.memset.p0.i128(ptr %p, i8 0, i128 18446744073709551616, i1 false)
  ret void
}
define void @tgt(ptr %p) {
  unreachable
}

; expect: incorrect
define void @src_longer(ptr %p) {
  call void @llvm.memset.p0.i128(ptr %p, i8 0, i128 1, i1 false)
  ret void
}
define void @tgt_longer(ptr %p) {
  call void @llvm.memset.p0.i128(ptr %p, i8 0, i128 18446744073709551617, i1 false)
  ret void
}

declare void @llvm.memset.p0.i128(ptr, i8, i128, i1)
