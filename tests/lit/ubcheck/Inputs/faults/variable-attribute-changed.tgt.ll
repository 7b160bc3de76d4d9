@g = global i32 0 "bss-section"="other"
define void @f() {
  ret void
}
