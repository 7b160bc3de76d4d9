; expect: not-correct
; No byte is below 0, so memcmp(0, undef) is never positive.

define i1 @src() {
  %a=alloca i8
  %b=alloca i8
  store i8 0,ptr %a
  %r=call i32 @memcmp(ptr %a,ptr %b,i64 1)
  %c=icmp sgt i32 %r,0
  ret i1 %c
}
define i1 @tgt() {
  ret i1 true
}
declare i32 @memcmp(ptr,ptr,i64)
