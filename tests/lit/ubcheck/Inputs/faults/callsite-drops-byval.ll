; expect: not-correct
; why: ABI attributes must be on both the call and the declaration, and cannot be safely dropped.
@g = global i32 0
declare void @f(ptr byval(i32))
define void @src() {
  call void @f(ptr byval(i32) @g)
  ret void
}
define void @tgt() {
  call void @f(ptr @g)
  ret void
}
