@g = global i32 0, section "s", !exclude !0
define void @f() {
  ret void
}
!0 = !{}
