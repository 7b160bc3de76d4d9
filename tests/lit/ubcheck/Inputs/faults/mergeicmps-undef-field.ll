; expect: not-incorrect
; MergeICmps: one field differs for certain, so both give false.

define i1 @src(i8 %u) {
  %a=alloca i16
  %b=alloca i16
  store i16 0,ptr %a
  %e=getelementptr i8,ptr %b,i64 1
  store i8 1,ptr %e
  store i8 %u,ptr %b
  %x=load i16,ptr %a
  %y=load i16,ptr %b
  %c=icmp eq i16 %x,%y
  ret i1 %c
}
define i1 @tgt(i8 %u) {
  %a=alloca i16
  %b=alloca i16
  store i16 0,ptr %a
  %e=getelementptr i8,ptr %b,i64 1
  store i8 1,ptr %e
  store i8 %u,ptr %b
  %r=call i32 @memcmp(ptr %a,ptr %b,i64 2)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
declare i32 @memcmp(ptr,ptr,i64)
