; expect: not-incorrect
; Identity.

define i8 @src() {
  %u=select i1 undef,{<16 x i8>} {<16 x i8> splat(i8 1)},{<16 x i8>} zeroinitializer
  %v=extractvalue {<16 x i8>} %u,0
  %e=call i8 @llvm.vector.reduce.xor.v16i8(<16 x i8> %v)
  ret i8 %e
}
define i8 @tgt() {
  %u=select i1 undef,{<16 x i8>} {<16 x i8> splat(i8 1)},{<16 x i8>} zeroinitializer
  %v=extractvalue {<16 x i8>} %u,0
  %s=call <16 x i8> @llvm.x86.ssse3.pshuf.b.128(<16 x i8> %v,<16 x i8> <i8 0,i8 1,i8 2,i8 3,i8 4,i8 5,i8 6,i8 7,i8 8,i8 9,i8 10,i8 11,i8 12,i8 13,i8 14,i8 15>)
  %e=call i8 @llvm.vector.reduce.xor.v16i8(<16 x i8> %s)
  ret i8 %e
}
