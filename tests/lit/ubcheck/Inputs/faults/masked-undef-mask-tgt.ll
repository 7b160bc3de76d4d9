; expect: not-incorrect
; an undef mask lane is either 0 or 1, not UB

define i8 @src(ptr dereferenceable(2) %p) {

ret i8 0
}
define i8 @tgt(ptr dereferenceable(2) %p) {
%r=call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p,<2 x i1> <i1 1,i1 undef>,<2 x i8> zeroinitializer)
ret i8 0
}
