; expect: not-correct
; memset of one pick.

define void @src(ptr %a,i8 %u) {
  call void @llvm.memset.p0.i64(ptr %a,i8 %u,i64 2,i1 false)
  ret void
}
define void @tgt(ptr %a,i8 %u) {
  store i8 %u,ptr %a
  %g=getelementptr i8,ptr %a,i64 1
  store i8 %u,ptr %g
  ret void
}
