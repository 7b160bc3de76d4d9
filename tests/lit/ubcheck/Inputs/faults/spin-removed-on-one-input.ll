; expect: incorrect
; Without mustprogress, the endless loop is well defined.
define void @src(i32 noundef %x) {
e:
%m = mul i32 %x, 1664525
%c = icmp eq i32 %m, 305419897
br i1 %c, label %l, label %o
l:
br label %l
o:
ret void
}
define void @tgt(i32 noundef %x) {
ret void
}
