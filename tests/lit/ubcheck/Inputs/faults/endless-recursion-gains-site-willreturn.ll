; expect: not-correct
; With %c the recursion never ends.

define void @src(i1 noundef %c) {
e:
  br i1 %c, label %y, label %n
y:
  call void @src(i1 %c)
  ret void
n:
  ret void
}
define void @tgt(i1 noundef %c) {
e:
  br i1 %c, label %y, label %n
y:
  call void @tgt(i1 %c) willreturn
  ret void
n:
  ret void
}
