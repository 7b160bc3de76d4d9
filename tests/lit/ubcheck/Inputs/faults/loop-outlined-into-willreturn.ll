; expect: not-correct
; For odd %x the loop is endless.
define void @h(i32 %x) willreturn {
e:
br label %l
l:
%i = phi i32 [0, %e], [%n, %l]
%n = add i32 %i, 2
%c = icmp eq i32 %n, %x
br i1 %c, label %d, label %l
d:
ret void
}

define void @src(i32 noundef %x) {
e:
  br label %l
l:
  %i = phi i32 [0, %e], [%n, %l]
  %n = add i32 %i, 2
  %c = icmp eq i32 %n, %x
  br i1 %c, label %d, label %l
d:
  ret void
}
define void @tgt(i32 noundef %x) {
  call void @h(i32 %x)
  ret void
}
