; expect: not-correct
; why: va_arg of i64 does not fetch a double that was passed.
declare i32 @v(i32, ...) memory(none) nounwind willreturn
define i32 @src() {
  %r = call i32 (i32, ...) @v(i32 1, i64 0)
  ret i32 %r
}
define i32 @tgt() {
  %r = call i32 (i32, ...) @v(i32 1, double 0.0)
  ret i32 %r
}
