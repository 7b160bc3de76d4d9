; expect: not-correct
@g = global i32 0 "bss-section"="one"
define void @f() {
  ret void
}
