; expect: not-incorrect
; llvm.sideeffect does nothing.

define void @src() {
call void @llvm.sideeffect()
ret void
}
define void @tgt() {
e:
br label %l
l:
%i = phi i8 [0, %e], [%n, %l]
call void @llvm.sideeffect()
%n = add i8 %i, 1
%c = icmp ult i8 %n, 2
br i1 %c, label %l, label %x
x:
ret void
}
