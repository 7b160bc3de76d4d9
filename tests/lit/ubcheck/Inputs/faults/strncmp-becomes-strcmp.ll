; expect: not-correct
; Not in the LangRef; by the C standard strchr and strcmp take strings (7.24.5.2, 7.24.4.2), so an array without a terminator is undefined (7.1.4): %p may be one byte.
declare i32 @strcmp(ptr,ptr)
declare ptr @strchr(ptr,i32)
declare i64 @strlen(ptr)
declare ptr @strcpy(ptr,ptr)
declare ptr @stpcpy(ptr,ptr)
declare i32 @strncmp(ptr,ptr,i64)
declare i32 @memcmp(ptr,ptr,i64)
declare ptr @memchr(ptr,i32,i64)
@s = private constant [2 x i8] c"a\00"

define i1 @src(ptr %p)  {
e:
  %c = load i8, ptr %p
  %k = icmp ne i8 %c, 97
  call void @llvm.assume(i1 %k)
  %r = call i32 @strncmp(ptr %p, ptr @s, i64 1)
  %z = icmp eq i32 %r, 0
  ret i1 %z
}
define i1 @tgt(ptr %p)  {
e:
  %c = load i8, ptr %p
  %k = icmp ne i8 %c, 97
  call void @llvm.assume(i1 %k)
  %r = call i32 @strcmp(ptr %p, ptr @s)
  %z = icmp eq i32 %r, 0
  ret i1 %z
}
