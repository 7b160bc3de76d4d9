; expect: not-correct
; "For odr variables, if any byte in the value is not equal in all initializers, that byte is a poison value." Only the target lets that poison out.
@c = linkonce_odr constant <2 x i8> <i8 1, i8 2>
define <2 x i8> @src()  {
e:
  ret <2 x i8> <i8 1, i8 2>
}
define <2 x i8> @tgt()  {
e:
  %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr @c, <2 x i1> splat (i1 true), <2 x i8> zeroinitializer)
  ret <2 x i8> %v
}
