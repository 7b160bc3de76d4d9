; expect: not-correct
; The nested call tells the address of its captures(none) parameter.
@g = global i32 0
@g2 = global i32 0
@slot = global ptr null

define i1 @src(ptr %p, i8 noundef %d) {
e:
  %c = icmp eq i8 %d, 77
  br i1 %c, label %y, label %n
y:
  unreachable
n:
  store ptr null, ptr @slot
  %r = icmp ult ptr @g, @g2
  ret i1 %r
}
define i1 @tgt(ptr captures(none) %p, i8 noundef %d) {
e:
  %c = icmp eq i8 %d, 77
  br i1 %c, label %y, label %n
y:
  %k = icmp ult ptr %p, @g2
  ret i1 %k
n:
  store ptr null, ptr @slot
  %r = call i1 @tgt(ptr @g, i8 77)
  ret i1 %r
}
