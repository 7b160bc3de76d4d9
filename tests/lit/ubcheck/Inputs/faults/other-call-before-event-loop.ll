; expect: not-correct
; why: The first call gets another operand before any loop is entered.
declare void @f(i32) nounwind willreturn
define void @src() {
  call void @f(i32 1)
  br label %l
l:
  call void @f(i32 0)
  br label %l
}
define void @tgt() {
  call void @f(i32 2)
  br label %l
l:
  call void @f(i32 0)
  br label %l
}
