; expect: not-correct
; One byte value.

define void @src(ptr %a) {
  %u=select i1 undef,i8 1,i8 0
  call void @llvm.memset.p0.i64(ptr %a,i8 %u,i64 2,i1 false)
  ret void
}
define void @tgt(ptr %a) {
  store i16 1,ptr %a,align 1
  ret void
}
