; expect: not-incorrect
; The bytes are equal.
@K=constant i16 1
define i1 @src() {
  %u=select i1 undef,i16 257,i16 0
  %a=alloca i16
  store i16 %u,ptr %a
  %v=load i16,ptr %a
  %c=icmp eq i16 %v,1
  ret i1 %c
}
define i1 @tgt() {
  %u=select i1 undef,i16 257,i16 0
  %a=alloca i16
  store i16 %u,ptr %a
  %r=call i32 @memcmp(ptr %a,ptr @K,i64 2)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
declare i32 @memcmp(ptr,ptr,i64)
