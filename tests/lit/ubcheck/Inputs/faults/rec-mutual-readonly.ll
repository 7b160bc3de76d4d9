; expect: not-correct
; The call through the helper writes its readonly parameter.
@g = global i32 0
@g2 = global i32 0
@slot = global ptr null
define void @via() {
call void @tgt(ptr @g, i8 77)
ret void
}

define void @src(ptr %p, i8 noundef %d) {
e:
  %c = icmp eq i8 %d, 77
  br i1 %c, label %y, label %n
y:
  unreachable
n:
  store ptr null, ptr @slot
  store i8 1, ptr @g
  ret void
}
define void @tgt(ptr readonly %p, i8 noundef %d) {
e:
  %c = icmp eq i8 %d, 77
  br i1 %c, label %y, label %n
y:
  store i8 1, ptr %p
  ret void
n:
  store ptr null, ptr @slot
  call void @via()
  ret void
}
