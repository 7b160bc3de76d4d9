; expect: not-correct
; The source stores %p only when it is null.
@slot = global ptr null
@g = global i32 0
@g2 = global i32 0

define void @src(ptr noundef captures(address_is_null) %p) {
e:
  %c = icmp eq ptr %p, null
  br i1 %c, label %y, label %n
y:
  store ptr %p, ptr @slot
  ret void
n:
  ret void
}
define void @tgt(ptr noundef captures(address_is_null) %p) {
  ret void
}
