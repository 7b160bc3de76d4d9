; expect: not-correct
; The members are independent.

define {i8,i8} @src(i8 %x) {
  %z=zext i8 %x to i16
  %u=mul i16 %z,257
  %t=alloca i16
  store i16 %u,ptr %t
  %s=load {i8,i8},ptr %t
  ret {i8,i8} %s
}
define {i8,i8} @tgt(i8 %x) {
  %a=alloca i8
  %b=alloca i16
  %c=getelementptr i8,ptr %b,i64 1
  store i8 %x,ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %b,ptr %a,i64 1,i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c,ptr %a,i64 1,i1 false)
  %l=load i16,ptr %b
  %s=load {i8,i8},ptr %b
  ret {i8,i8} %s
}
