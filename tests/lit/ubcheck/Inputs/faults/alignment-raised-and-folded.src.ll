; expect: correct
; The definition may be aligned further.
@g = global i64 0, align 1
define i64 @f() {
  %a = ptrtoint ptr @g to i64
  %r = and i64 %a, 7
  ret i64 %r
}
