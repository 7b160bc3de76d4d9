; expect: not-correct
; @b2 is re-entered while active, so norecurse is UB
define internal void @a1(i8 %n){
%z=icmp eq i8 %n,0
br i1 %z,label %d,label %r
r:
call void @b1(i8 %n)
br label %d
d:
ret void
}
define internal void @b1(i8 %n) {
call void @c1(i8 %n)
ret void
}
define internal void @c1(i8 %n){
%m=sub i8 %n,1
call void @a1(i8 %m)
ret void
}
define internal void @a2(i8 %n){
%z=icmp eq i8 %n,0
br i1 %z,label %d,label %r
r:
call void @b2(i8 %n)
br label %d
d:
ret void
}
define internal void @b2(i8 %n) norecurse{
call void @c2(i8 %n)
ret void
}
define internal void @c2(i8 %n){
%m=sub i8 %n,1
call void @a2(i8 %m)
ret void
}

define void @src() {
call void @a1(i8 2)
ret void
}
define void @tgt() {
call void @a2(i8 2)
ret void
}
