; expect: not-correct
; Two stores show that %p is %q. @use may free its operand.

define void @src(ptr noundef nofree %p, ptr noundef %q) {
  store i8 1, ptr %q
  %a = load i8, ptr %p
  store i8 2, ptr %q
  %b = load i8, ptr %p
  %c = icmp ne i8 %a, %b
  br i1 %c, label %same, label %out
out:
  ret void
same:
  call void @use(ptr %q)
  ret void
}
define void @tgt(ptr noundef nofree %p, ptr noundef %q) {
  store i8 1, ptr %q
  %a = load i8, ptr %p
  store i8 2, ptr %q
  %b = load i8, ptr %p
  %c = icmp ne i8 %a, %b
  br i1 %c, label %same, label %out
out:
  ret void
same:
  call void @use(ptr %p)
  ret void
}
declare void @use(ptr)
