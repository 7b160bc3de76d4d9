; expect: not-correct
; why: The target is undefined at once, and the source never is.
declare void @f(i32) nounwind willreturn
define void @src(i32 noundef %n) {
  br label %l
l:
  %i = phi i32 [0, %0], [%j, %l]
  call void @f(i32 0)
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, 1000
  br i1 %c, label %l, label %e
e:
  ret void
}
define void @tgt(i32 noundef %n) {
  call void @f(i32 7)
  ret void
}
