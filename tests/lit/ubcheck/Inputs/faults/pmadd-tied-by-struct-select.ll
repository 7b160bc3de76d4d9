; expect: not-correct
; 0 or 2.

define i16 @src() {
  %u=select i1 undef,{<16 x i8>} {<16 x i8> splat(i8 1)},{<16 x i8>} zeroinitializer
  %v=extractvalue {<16 x i8>} %u,0
  %h=call <8 x i16> @llvm.x86.ssse3.pmadd.ub.sw.128(<16 x i8> %v,<16 x i8> splat(i8 1))
  %r=extractelement <8 x i16> %h,i32 0
  ret i16 %r
}
define i16 @tgt() {
  ret i16 1
}
