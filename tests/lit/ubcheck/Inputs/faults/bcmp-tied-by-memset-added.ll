; expect: not-incorrect
; The two bytes are equal, so they never read 1,0.
@K=constant i16 1

define i1 @src() {
  ret i1 false
}
define i1 @tgt() {
  %a=alloca i16
  %u=select i1 undef,i8 1,i8 0
  call void @llvm.memset.p0.i64(ptr %a,i8 %u,i64 2,i1 false)
  %r=call i32 @bcmp(ptr %a,ptr @K,i64 2)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
declare i32 @bcmp(ptr,ptr,i64)
