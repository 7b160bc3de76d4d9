; expect: not-correct
; Padding is undef, and so is its copy.

define i16 @src() {
  %z=zext i8 undef to i16
  %u=mul i16 %z,257
  ret i16 %u
}
define i16 @tgt() {
  %b=alloca i32
  %c=getelementptr i8,ptr %b,i64 1
  %d=getelementptr i8,ptr %b,i64 2
  store {i8,i16} zeroinitializer,ptr %b
  call void @llvm.memcpy.p0.p0.i64(ptr %d,ptr %c,i64 1,i1 false)
  %l=load i16,ptr %c,align 1
  ret i16 %l
}
