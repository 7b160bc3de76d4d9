; expect: not-incorrect
; why: puts does not read past the terminating NUL.
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
define void @src() {
  %a = alloca i32
  store i32 16777313, ptr %a
  call i32 @puts(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca i32
  store i32 97, ptr %a
  call i32 @puts(ptr %a)
  ret void
}
