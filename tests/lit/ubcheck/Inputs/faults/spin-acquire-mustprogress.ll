; expect: not-incorrect
; spin acquire mustprogress

define void @src(ptr %p)  {
br label %l
l:
%a = load atomic i8, ptr %p acquire, align 1
%c = icmp eq i8 %a, 0
br i1 %c, label %l, label %e
e:
ret void
}
define void @tgt(ptr %p) mustprogress {
br label %l
l:
%a = load atomic i8, ptr %p acquire, align 1
%c = icmp eq i8 %a, 0
br i1 %c, label %l, label %e
e:
ret void
}
