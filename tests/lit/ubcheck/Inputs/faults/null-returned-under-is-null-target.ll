; expect: not-incorrect
; The target returns %p only when it is null.
@g = global i32 0
@g2 = global i32 0

define ptr @src(ptr noundef captures(address_is_null) %p) {
e:
  %c = icmp eq ptr %p, null
  br i1 %c, label %y, label %n
y:
  ret ptr null
n:
  ret ptr @g
}
define ptr @tgt(ptr noundef captures(address_is_null) %p) {
e:
  %c = icmp eq ptr %p, null
  br i1 %c, label %y, label %n
y:
  ret ptr %p
n:
  ret ptr @g
}
