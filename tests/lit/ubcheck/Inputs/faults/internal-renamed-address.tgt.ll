@b = internal global i32 0
define i64 @f() {
  %r = ptrtoint ptr @b to i64
  ret i64 %r
}
