; expect: not-correct
; The first bytes differ whatever the undef byte is, and the array ends in 0.
@s = private unnamed_addr constant [2 x i8] c"x\00"

define i1 @src() {
  %b=alloca [3 x i8]
  store i8 97,ptr %b
  %e=getelementptr i8,ptr %b,i64 2
  store i8 0,ptr %e
  %r=call i32 @strcmp(ptr %b,ptr @s)
  %c=icmp eq i32 %r,0
  ret i1 %c
}
define i1 @tgt() {
  ret i1 true
}
declare i32 @strcmp(ptr,ptr)
