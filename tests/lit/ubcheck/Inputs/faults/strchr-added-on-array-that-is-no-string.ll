; expect: not-correct
; Not in the LangRef; by the C standard strchr and strcmp take strings (7.24.5.2, 7.24.4.2), so an array without a terminator is undefined (7.1.4): only the target passes one.
declare i32 @abs(i32)
declare i32 @ffs(i32)
declare ptr @memchr(ptr,i32,i64)
declare i32 @memcmp(ptr,ptr,i64)
declare i32 @strncmp(ptr,ptr,i64)
declare ptr @strcpy(ptr,ptr)
declare i64 @strlen(ptr)
declare ptr @memcpy(ptr,ptr,i64)
declare ptr @mempcpy(ptr,ptr,i64)
declare ptr @strchr(ptr,i32)
declare i64 @labs(i64)
declare i32 @bcmp(ptr,ptr,i64)
declare i32 @strcmp(ptr,ptr)
@k = constant [1 x i8] c"a"
define ptr @src()  {
e:
  %r = freeze ptr @k
  ret ptr %r
}
define ptr @tgt()  {
e:
  %r = call ptr @strchr(ptr @k, i32 97)
  ret ptr %r
}
