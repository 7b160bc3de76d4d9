; expect: not-correct
; With undef, the two bytes are independent.

define i16 @src(i8 %x) {
  %z=zext i8 %x to i16
  %u=mul i16 %z,257
  ret i16 %u
}
define i16 @tgt(i8 %x) {
  %a=alloca i8
  %b=alloca i16
  %c=getelementptr i8,ptr %b,i64 1
  store i8 %x,ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b,ptr %a,i64 1,i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c,ptr %a,i64 1,i1 false)
  %l=load i16,ptr %b
  ret i16 %l
}
