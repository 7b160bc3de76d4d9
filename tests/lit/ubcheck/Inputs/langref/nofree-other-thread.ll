; expect: not-correct
declare void @wait() nofree willreturn nounwind
define i8 @src(ptr %p, i1 %c) {
  %a = load i8, ptr %p
  call void @wait()
  br i1 %c, label %y, label %n
y:
  %v = load i8, ptr %p
  ret i8 %v
n:
  ret i8 0
}
define i8 @tgt(ptr %p, i1 %c) {
  %a = load i8, ptr %p
  call void @wait()
  %v = load i8, ptr %p
  %r = select i1 %c, i8 %v, i8 0
  ret i8 %r
}
