; expect: not-correct
; "For odr variables, if any byte in the value is not equal in all initializers, that byte is a poison value." Only the target lets that poison out.
@c = linkonce_odr constant <2 x i32> <i32 1, i32 2>
define <2 x i32> @src()  {
e:
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr @c, <2 x i1> splat (i1 true), <2 x i32> zeroinitializer)
  %f = freeze <2 x i32> %v
  ret <2 x i32> %f
}
define <2 x i32> @tgt()  {
e:
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr @c, <2 x i1> splat (i1 true), <2 x i32> zeroinitializer)
  ret <2 x i32> %v
}
