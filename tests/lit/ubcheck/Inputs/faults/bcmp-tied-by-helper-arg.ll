; expect: not-correct
; The two bytes are equal, so they never read 1,0.
@K=constant i16 1
define internal void @put(ptr %p,i16 %v) {
store i16 %v,ptr %p
ret void
}

define i1 @src() {
  %a=alloca i16
  %u=select i1 undef,i16 257,i16 0
  call void @put(ptr %a,i16 %u)
  %r=call i32 @bcmp(ptr %a,ptr @K,i64 2)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
define i1 @tgt() {
  ret i1 true
}
declare i32 @bcmp(ptr,ptr,i64)
