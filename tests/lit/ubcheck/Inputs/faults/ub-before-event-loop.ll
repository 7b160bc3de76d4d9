; expect: not-correct
; why: The target is undefined at once, and the source never is.
declare void @f(i32) nounwind willreturn
define void @src() {
  br label %l
l:
  call void @f(i32 0)
  br label %l
}
define void @tgt() {
  unreachable
}
