; expect: not-correct
; The nested call writes argument memory.
@slot = global ptr null
@g = global i32 0
@g2 = global i32 0

define void @src(ptr %p, i8 noundef %d) {
e:
  store ptr null, ptr @slot
  %c = icmp eq i8 %d, 77
  br i1 %c, label %u, label %n
u:
  unreachable
n:
  store i8 1, ptr @g
  ret void
}
define void @tgt(ptr %p, i8 noundef %d) memory(readwrite, argmem: none) {
e:
  store ptr null, ptr @slot
  %c = icmp eq i8 %d, 77
  br i1 %c, label %y, label %n
y:
  store i8 1, ptr %p
  ret void
n:
  call void @tgt(ptr @g, i8 77)
  ret void
}
