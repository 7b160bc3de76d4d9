; expect: not-incorrect
; The two bytes are equal, so they never read 1,0.
@K=constant i16 1

define i1 @src() {
  ret i1 false
}
define i1 @tgt() {
  %a=alloca i16
  %u=select <1 x i1> undef,<1 x i16> <i16 257>,<1 x i16> zeroinitializer
  call void @llvm.masked.store.v1i16.p0(<1 x i16> %u,ptr %a,<1 x i1> <i1 true>)
  %r=call i32 @memcmp(ptr %a,ptr @K,i64 2)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
declare i32 @memcmp(ptr,ptr,i64)
