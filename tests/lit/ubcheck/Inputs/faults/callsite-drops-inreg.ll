; expect: not-correct
; why: ABI attributes must be on both the call and the declaration, and cannot be safely dropped.
@g = global i32 0
declare void @f(i32 inreg)
define void @src() {
  call void @f(i32 inreg 1)
  ret void
}
define void @tgt() {
  call void @f(i32 1)
  ret void
}
