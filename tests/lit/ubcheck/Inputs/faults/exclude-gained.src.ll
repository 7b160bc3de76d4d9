; expect: not-correct
@g = global i32 0, section "s"
define void @f() {
  ret void
}
