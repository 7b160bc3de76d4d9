; expect: not-incorrect
; Every run of the source writes through a readonly parameter, so any target is right.
@slot = global ptr null
@g = global i32 0
@g2 = global i32 0

define void @src(ptr readonly %p, i8 noundef %d) {
e:
  store ptr null, ptr @slot
  %c = icmp eq i8 %d, 77
  br i1 %c, label %y, label %n
y:
  store i8 1, ptr %p
  ret void
n:
  call void @src(ptr @g, i8 77)
  ret void
}
define void @tgt(ptr readonly %p, i8 noundef %d) {
  ret void
}
