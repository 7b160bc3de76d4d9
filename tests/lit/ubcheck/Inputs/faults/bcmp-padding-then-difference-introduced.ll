; expect: not-incorrect
; The second bytes differ, whatever the first is.

define i1 @src() {
  %a=alloca i16
  %b=alloca i16
  store i16 0,ptr %a
  %e=getelementptr i8,ptr %b,i64 1
  store i8 1,ptr %e
  %x=load i16,ptr %a
  %y=load i16,ptr %b
  %c=icmp eq i16 %x,%y
  ret i1 %c
}
define i1 @tgt() {
  %a=alloca i16
  %b=alloca i16
  store i16 0,ptr %a
  %e=getelementptr i8,ptr %b,i64 1
  store i8 1,ptr %e
  %r=call i32 @bcmp(ptr %a,ptr %b,i64 2)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
declare i32 @bcmp(ptr,ptr,i64)
