; expect: not-correct
; Bytes equal.
@K=constant i16 1
define i1 @src() {
  %a=alloca i16
  %b=alloca i16
  %u=and i8 undef,1
  call void @llvm.memset.p0.i64(ptr %b,i8 %u,i64 2,i1 false)
  %l=load i16,ptr %b
  store i16 %l,ptr %a
  %r=call i32 @memcmp(ptr %a,ptr @K,i64 2)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
define i1 @tgt() {
  ret i1 true
}
declare i32 @memcmp(ptr,ptr,i64)
