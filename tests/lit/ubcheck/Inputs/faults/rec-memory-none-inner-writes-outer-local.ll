; expect: not-correct
; The nested call of a memory(none) function writes its argument.

define i8 @src(ptr %p, i8 noundef %d) {
e:
  %c = icmp eq i8 %d, 77
  br i1 %c, label %u, label %n
u:
  unreachable
n:
  ret i8 1
}
define i8 @tgt(ptr %p, i8 noundef %d) memory(none) {
e:
  %a = alloca [2 x ptr]
  store ptr null, ptr %a
  %c = icmp eq i8 %d, 77
  br i1 %c, label %y, label %n
y:
  store i8 1, ptr %p
  ret i8 0
n:
  %z = call i8 @tgt(ptr %a, i8 77)
  %r = load i8, ptr %a
  ret i8 %r
}
