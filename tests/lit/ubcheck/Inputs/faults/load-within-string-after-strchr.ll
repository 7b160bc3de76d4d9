; expect: not-incorrect
; Not in the LangRef; by the C standard strchr and strcmp take strings (7.24.5.2, 7.24.4.2), so an array without a terminator is undefined (7.1.4): after a byte that is not 0 there is another.
declare i32 @strcmp(ptr,ptr)
declare ptr @strchr(ptr,i32)
declare i64 @strlen(ptr)
declare ptr @strcpy(ptr,ptr)
declare ptr @stpcpy(ptr,ptr)
declare i32 @strncmp(ptr,ptr,i64)
declare i32 @memcmp(ptr,ptr,i64)
declare ptr @memchr(ptr,i32,i64)

define i8 @src(ptr %p)  {
e:
  %r = call ptr @strchr(ptr %p, i32 97)
  %c = load i8, ptr %p
  %k = icmp ne i8 %c, 0
  br i1 %k, label %a, label %b
a:
  ret i8 1
b:
  ret i8 0
}
define i8 @tgt(ptr %p)  {
e:
  %r = call ptr @strchr(ptr %p, i32 97)
  %c = load i8, ptr %p
  %k = icmp ne i8 %c, 0
  br i1 %k, label %a, label %b
a:
  %q = getelementptr i8, ptr %p, i64 1
  %v = load i8, ptr %q
  ret i8 1
b:
  ret i8 0
}
