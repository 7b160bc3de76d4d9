; expect: not-correct
; @f may write the bytes through another pointer and then exit. Only the target has read them.
define void @h() {
  ret void
}

define void @src(ptr noalias dereferenceable(4) align 4 %p) {
  call void @f()
  %v = load i32, ptr %p
  ret void
}
define void @tgt(ptr noalias dereferenceable(4) align 4 %p) {
  call void @h()
  %v = load i32, ptr %p
  call void @f()
  ret void
}
declare void @f()
