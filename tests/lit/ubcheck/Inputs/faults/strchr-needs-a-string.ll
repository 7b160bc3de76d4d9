; expect: correct
; strchr must be given a string, so strlen may be too.
declare ptr @strchr(ptr, i32)
declare i64 @strlen(ptr)
@g = constant [2 x i8] c"ab"
define ptr @src() {
  %r = call ptr @strchr(ptr @g, i32 97)
  ret ptr %r
}
define ptr @tgt() {
  %n = call i64 @strlen(ptr @g)
  ret ptr @g
}
