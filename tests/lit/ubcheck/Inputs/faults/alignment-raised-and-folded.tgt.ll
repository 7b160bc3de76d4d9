@g = global i64 0, align 8
define i64 @f() {
  ret i64 0
}
