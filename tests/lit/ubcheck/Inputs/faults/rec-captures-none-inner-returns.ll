; expect: not-correct
; The nested call returns its captures(none) parameter, and the outer stores through it.
@slot = global ptr null
@g = global i32 0
@g2 = global i32 0

define ptr @src(ptr %p, i8 noundef %d) {
e:
  store ptr null, ptr @slot
  %c = icmp eq i8 %d, 77
  br i1 %c, label %u, label %n
u:
  unreachable
n:
  store i8 1, ptr @g
  ret ptr null
}
define ptr @tgt(ptr captures(none) %p, i8 noundef %d) {
e:
  store ptr null, ptr @slot
  %c = icmp eq i8 %d, 77
  br i1 %c, label %y, label %n
y:
  ret ptr %p
n:
  %z = call ptr @tgt(ptr @g, i8 77)
  store i8 1, ptr %z
  ret ptr null
}
