; expect: not-correct
; Bytes equal.
@K=constant i16 1
define i1 @src() {
  %a=alloca i16
  %u=select i1 undef,i16 257,i16 0
  store i16 0,ptr %a
  atomicrmw xchg ptr %a,i16 %u monotonic
  %r=call i32 @memcmp(ptr %a,ptr @K,i64 2)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
define i1 @tgt() {
  %a=alloca i16
  %u=select i1 undef,i16 257,i16 0
  store i16 0,ptr %a
  atomicrmw xchg ptr %a,i16 %u monotonic
  ret i1 true
}
declare i32 @memcmp(ptr,ptr,i64)
