; expect: incorrect
; With an undef mask the target's result is either value, at each use.
@g = constant i8 1
define <1 x i8> @src(<1 x i1> %m) {
  %f = freeze <1 x i1> %m
  %v = call <1 x i8> @llvm.masked.load(ptr align 1 @g, <1 x i1> %f, <1 x i8> zeroinitializer)
  %u = select <1 x i1> %m, <1 x i8> %v, <1 x i8> %v
  %b = extractelement <1 x i1> %m, i32 0
  %t = or i1 %b, true
  call void @llvm.assume(i1 %t)
  ret <1 x i8> %u
}
define <1 x i8> @tgt(<1 x i1> %m) {
  %v = call <1 x i8> @llvm.masked.load(ptr align 1 @g, <1 x i1> %m, <1 x i8> zeroinitializer)
  ret <1 x i8> %v
}
