; expect: correct
; The name of an internal variable means nothing.
@a = internal global i32 0
define i64 @f() {
  %r = ptrtoint ptr @a to i64
  ret i64 %r
}
