; expect: not-correct
; why: Without a new declaration of their scope the two accesses may not alias, but they do.
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = !{!1}
!4 = !{!2}
define i8 @src(ptr %p, i32 noundef %k) {
br label %s
s:
store i8 1, ptr %p
%gm = mul i32 %k, -1640531535
%gx = xor i32 %gm, %k
%gc = icmp eq i32 %gx, 1252741424
br i1 %gc, label %j, label %r
r:
br label %j
j:
%v = load i8, ptr %p
ret i8 %v
}
define i8 @tgt(ptr %p, i32 noundef %k) {
br label %s
s:
call void @llvm.experimental.noalias.scope.decl(metadata !3)
store i8 1, ptr %p, !alias.scope !3
%gm = mul i32 %k, -1640531535
%gx = xor i32 %gm, %k
%gc = icmp eq i32 %gx, 1252741424
br i1 %gc, label %j, label %r
r:
call void @llvm.experimental.noalias.scope.decl(metadata !3)
br label %j
j:
call void @llvm.experimental.noalias.scope.decl(metadata !4)
%v = load i8, ptr %p, !noalias !3
ret i8 %v
}
