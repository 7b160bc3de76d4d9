; expect: not-correct
; The array is a string whatever its undef byte is, and starts with a.

define i1 @src() {
  %b=alloca [3 x i8]
  store i8 97,ptr %b
  %e=getelementptr i8,ptr %b,i64 2
  store i8 0,ptr %e
  %r=call ptr @strchr(ptr %b,i32 97)
  %c=icmp eq ptr %r,null
  ret i1 %c
}
define i1 @tgt() {
  ret i1 true
}
declare ptr @strchr(ptr,i32)
