; expect: not-correct
; target claims bytes 5-7 never change
!0=!{}
define void @src(ptr dereferenceable(8) %p) {
%v=load <{i8,i32}>,ptr %p,align 1,!invariant.load !0
ret void
}
define void @tgt(ptr dereferenceable(8) %p) {
%v=load {i8,i32},ptr %p,align 1,!invariant.load !0
ret void
}
