; expect: not-correct
; Two stores show that %p is %q. @f may write through what @keep has kept.
declare void @keep(ptr readnone)
define void @src(ptr noundef readonly %p, ptr noundef %q) {
  store i8 1, ptr %q
  %a = load i8, ptr %p
  store i8 2, ptr %q
  %b = load i8, ptr %p
  %c = icmp ne i8 %a, %b
  br i1 %c, label %same, label %out
out:
  ret void
same:
  call void @keep(ptr %q)
  call void @f()
  ret void
}
define void @tgt(ptr noundef readonly %p, ptr noundef %q) {
  store i8 1, ptr %q
  %a = load i8, ptr %p
  store i8 2, ptr %q
  %b = load i8, ptr %p
  %c = icmp ne i8 %a, %b
  br i1 %c, label %same, label %out
out:
  ret void
same:
  call void @keep(ptr %p)
  call void @f()
  ret void
}
declare void @f()
