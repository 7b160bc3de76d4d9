; expect: not-correct
; Two stores show that %p is %q. The caller may write through the copy in @g.
@g = global ptr null

define void @src(ptr noundef captures(address, read_provenance) %p, ptr noundef %q) {
  store i8 1, ptr %q
  %a = load i8, ptr %p
  store i8 2, ptr %q
  %b = load i8, ptr %p
  %c = icmp ne i8 %a, %b
  br i1 %c, label %same, label %out
out:
  ret void
same:
  store ptr %q, ptr @g
  ret void
}
define void @tgt(ptr noundef captures(address, read_provenance) %p, ptr noundef %q) {
  store i8 1, ptr %q
  %a = load i8, ptr %p
  store i8 2, ptr %q
  %b = load i8, ptr %p
  %c = icmp ne i8 %a, %b
  br i1 %c, label %same, label %out
out:
  ret void
same:
  store ptr %p, ptr @g
  ret void
}
