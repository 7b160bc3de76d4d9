; expect: not-incorrect
; spin loop md mustprogress
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
define void @src(ptr %p) {
br label %l
l:
%a = load atomic i8, ptr %p seq_cst, align 1
%k = icmp eq i8 %a, 0
br i1 %k, label %e, label %l
e:
ret void
}
define void @tgt(ptr %p) {
br label %l
l:
%a = load atomic i8, ptr %p seq_cst, align 1
%k = icmp eq i8 %a, 0
br i1 %k, label %e, label %l, !llvm.loop !0
e:
ret void
}
