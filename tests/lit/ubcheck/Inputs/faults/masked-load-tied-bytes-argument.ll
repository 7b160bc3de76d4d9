; expect: not-correct
; Both bytes are equal.

define i16 @src(ptr %a) {
  %u = select i1 undef, i16 257, i16 0
  store i16 %u, ptr %a
  %r = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %a, <2 x i1> splat (i1 true), <2 x i8> poison)
  %e = bitcast <2 x i8> %r to i16
  ret i16 %e
}
define i16 @tgt(ptr %a) {
  %u = select i1 undef, i16 257, i16 0
  store i16 %u, ptr %a
  ret i16 1
}
