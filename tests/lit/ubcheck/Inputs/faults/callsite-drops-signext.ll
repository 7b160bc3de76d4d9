; expect: not-correct
; why: ABI attributes must be on both the call and the declaration, and cannot be safely dropped.
@g = global i32 0
declare void @f(i8 signext)
define void @src() {
  call void @f(i8 signext -1)
  ret void
}
define void @tgt() {
  call void @f(i8 -1)
  ret void
}
