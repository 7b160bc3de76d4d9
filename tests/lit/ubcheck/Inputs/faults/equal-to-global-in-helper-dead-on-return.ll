; expect: incorrect
; What @f writes through %p is poison on return; through @g it stays.
@g = global i8 0
declare void @f(ptr)
define i1 @eq(ptr %a, ptr %b) {
  %c = icmp eq ptr %a, %b
  ret i1 %c
}
define void @src(ptr dead_on_return dereferenceable(1) %p) {
  %c = call i1 @eq(ptr %p, ptr @g)
  br i1 %c, label %t, label %e
t:
  call void @f(ptr @g)
  ret void
e:
  ret void
}
define void @tgt(ptr dead_on_return dereferenceable(1) %p) {
  %c = call i1 @eq(ptr %p, ptr @g)
  br i1 %c, label %t, label %e
t:
  call void @f(ptr %p)
  ret void
e:
  ret void
}
