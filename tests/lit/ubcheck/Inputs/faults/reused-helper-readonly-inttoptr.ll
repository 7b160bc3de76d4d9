; expect: incorrect
; inttoptr(ptrtoint %p) is based on %p, so @h now writes through its readonly parameter.
define void @h(ptr readonly %p, i1 %c) {
  br i1 %c, label %t, label %e
t:
  %i = ptrtoint ptr %p to i64
  %r = inttoptr i64 %i to ptr
  store i8 1, ptr %r
  ret void
e:
  ret void
}
define void @src(ptr noundef %q) {
  call void @h(ptr %q, i1 false)
  %i = ptrtoint ptr %q to i64
  %r = inttoptr i64 %i to ptr
  store i8 1, ptr %r
  ret void
}
define void @tgt(ptr noundef %q) {
  call void @h(ptr %q, i1 false)
  call void @h(ptr %q, i1 true)
  ret void
}
