; expect: not-correct
; A volatile operation may modify the memory at its address.
@g = global i8 0
define <1 x i8> @src() {
store volatile i8 1, ptr @g
%v = call <1 x i8> @llvm.masked.load.v1i8.p0(ptr @g, <1 x i1> <i1 true>, <1 x i8> zeroinitializer)
ret <1 x i8> %v
}
define <1 x i8> @tgt() {
store volatile i8 1, ptr @g
ret <1 x i8> <i8 1>
}
