; expect: not-correct
; The two bytes are equal, so they never read 1,0.
@K=constant i16 1
declare ptr @memset(ptr,i32,i64)

define i1 @src() {
  %a=alloca i16
  %u=select i1 undef,i32 1,i32 0
  call ptr @memset(ptr %a,i32 %u,i64 2)
  %r=call i32 @memcmp(ptr %a,ptr @K,i64 2)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
define i1 @tgt() {
  ret i1 true
}
declare i32 @memcmp(ptr,ptr,i64)
