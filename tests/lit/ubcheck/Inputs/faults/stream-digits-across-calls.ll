; expect: not-incorrect
; why: By the C standard both sides write the same characters to the stream.
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
declare i32 @putchar(i32)
declare i32 @fputs(ptr, ptr)
@dd = private constant [5 x i8] c"%d%d\00"
@d = private constant [3 x i8] c"%d\00"
@ss = private constant [5 x i8] c"%s%s\00"
@c = private constant [3 x i8] c"%c\00"
@hd = private constant [4 x i8] c"%hd\00"
@fm = private constant [6 x i8] c"%d\00%x\00"
@p2 = private constant [5 x i8] c"%.1s\00"
define void @src() {
  call i32 (ptr, ...) @printf(ptr @d, i32 1)
  call i32 (ptr, ...) @printf(ptr @d, i32 23)
  ret void
}
define void @tgt() {
  call i32 (ptr, ...) @printf(ptr @d, i32 12)
  call i32 (ptr, ...) @printf(ptr @d, i32 3)
  ret void
}
