; expect: not-incorrect
; Stores to an sret do not trap.
declare void @q() nounwind memory(none)

define void @src(ptr noalias sret(i32) %p) {
  call void @q()
  store i32 1, ptr %p
  ret void
}
define void @tgt(ptr noalias sret(i32) %p) {
  store i32 1, ptr %p
  call void @q()
  ret void
}
