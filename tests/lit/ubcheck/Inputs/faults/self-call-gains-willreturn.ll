; expect: incorrect
; For 0 it calls itself for ever.
define internal void @h(i8 %x) {
  %c = icmp eq i8 %x, 0
  br i1 %c, label %r, label %d
r:
  call void @h(i8 %x)
  ret void
d:
  ret void
}

define void @src(i8 noundef %x) {
  call void @h(i8 %x)
  ret void
}
define void @tgt(i8 noundef %x) willreturn {
  call void @h(i8 %x)
  ret void
}
