; expect: not-correct
; undef i16 need not be a multiple of 257.

define i16 @src() {
  ret i16 0
}
define i16 @tgt() {
  %a=alloca i8
  %b=alloca i16
  %c=getelementptr i8,ptr %b,i64 1
  store i8 undef,ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b,ptr %a,i64 1,i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c,ptr %a,i64 1,i1 false)
  %l=load i16,ptr %b
  %r=urem i16 %l,257
  ret i16 %r
}
