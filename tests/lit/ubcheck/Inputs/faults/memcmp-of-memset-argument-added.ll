; expect: not-incorrect
; The bytes are equal for any argument.
@K=constant i16 1
define i1 @src(i8 %x) {
  %c=icmp ult i8 %x,0
  ret i1 %c
}
define i1 @tgt(i8 %x) {
  %a=alloca i16
  call void @llvm.memset.p0.i64(ptr %a,i8 %x,i64 2,i1 false)
  %r=call i32 @memcmp(ptr %a,ptr @K,i64 2)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
declare i32 @memcmp(ptr,ptr,i64)
