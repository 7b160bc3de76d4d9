; expect: not-correct
; The two bytes are independent.

define void @src(ptr %p) {
  %z=zext i8 undef to i16
  %u=mul i16 %z,257
  store i16 %u,ptr %p,align 1
  ret void
}
define void @tgt(ptr %p) {
  %a=alloca i8
  %c=getelementptr i8,ptr %p,i64 1
  store i8 undef,ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %p,ptr %a,i64 1,i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c,ptr %a,i64 1,i1 false)
  ret void
}
