; expect: not-incorrect
; 0 or 1 against 1 is never greater.
@g=constant i8 1
define i1 @src(i1 %u) {
  %z=zext i1 %u to i8
  %c=icmp ugt i8 %z,1
  ret i1 %c
}
define i1 @tgt(i1 %u) {
  %a=alloca i8
  %z=zext i1 %u to i8
  store i8 %z,ptr %a
  %r=call i32 @memcmp(ptr %a,ptr @g,i64 1)
  %c=icmp sgt i32 %r,0
  ret i1 %c
}
declare i32 @memcmp(ptr,ptr,i64)
