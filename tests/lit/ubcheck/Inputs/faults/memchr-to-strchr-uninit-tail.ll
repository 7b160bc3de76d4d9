; expect: not-incorrect
; The array ends in 0 and starts with a.

define i1 @src() {
  %b=alloca [3 x i8]
  store i8 97,ptr %b
  %e=getelementptr i8,ptr %b,i64 2
  store i8 0,ptr %e
  %r=call ptr @memchr(ptr %b,i32 97,i64 3)
  %c=icmp eq ptr %r,null
  ret i1 %c
}
define i1 @tgt() {
  %b=alloca [3 x i8]
  store i8 97,ptr %b
  %e=getelementptr i8,ptr %b,i64 2
  store i8 0,ptr %e
  %r=call ptr @strchr(ptr %b,i32 97)
  %c=icmp eq ptr %r,null
  ret i1 %c
}
declare ptr @strchr(ptr,i32)
declare ptr @memchr(ptr,i32,i64)
