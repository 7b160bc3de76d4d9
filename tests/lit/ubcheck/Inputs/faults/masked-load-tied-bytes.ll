; expect: not-correct
; One use of undef gives all lanes one value.

define i8 @src() {
  %a = alloca i16
  %u = select i1 undef, i16 257, i16 0
  store i16 %u, ptr %a
  %r = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %a, <2 x i1> <i1 true, i1 true>, <2 x i8> poison)
  %e = call i8 @llvm.vector.reduce.xor.v2i8(<2 x i8> %r)
  ret i8 %e
}
define i8 @tgt() {
  ret i8 1
}
