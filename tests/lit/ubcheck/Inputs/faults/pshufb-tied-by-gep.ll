; expect: not-incorrect
; An identity shuffle changes nothing.

define i8 @src() {
  %u = and i64 undef, 1
  %g = getelementptr i8, <16 x ptr> zeroinitializer, i64 %u
  %v = ptrtoint <16 x ptr> %g to <16 x i8>
  %r = add <16 x i8> %v, zeroinitializer
  %e = call i8 @llvm.vector.reduce.xor.v16i8(<16 x i8> %r)
  ret i8 %e
}
define i8 @tgt() {
  %u = and i64 undef, 1
  %g = getelementptr i8, <16 x ptr> zeroinitializer, i64 %u
  %v = ptrtoint <16 x ptr> %g to <16 x i8>
  %r = call <16 x i8> @llvm.x86.ssse3.pshuf.b.128(<16 x i8> %v, <16 x i8> <i8 0, i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7, i8 8, i8 9, i8 10, i8 11, i8 12, i8 13, i8 14, i8 15>)
  %e = call i8 @llvm.vector.reduce.xor.v16i8(<16 x i8> %r)
  ret i8 %e
}
