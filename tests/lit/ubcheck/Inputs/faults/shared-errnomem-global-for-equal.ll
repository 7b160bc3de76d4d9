; expect: not-correct
; memory: a store through @g is not based on an argument, and @g is not errno.
@g = internal global i8 0
@keep = global ptr @g
define void @src(ptr noundef %p) memory(argmem: write, errnomem: write) {
%c = icmp eq ptr %p, @g
br i1 %c, label %t, label %e
t:
store i8 1, ptr %p
ret void
e:
ret void
}
define void @tgt(ptr noundef %p) memory(argmem: write, errnomem: write) {
%c = icmp eq ptr %p, @g
br i1 %c, label %t, label %e
t:
store i8 1, ptr @g
ret void
e:
ret void
}
