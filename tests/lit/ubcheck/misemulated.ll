; qemu's xststdcsp matches a subnormal, whatever it is asked for, a NaN spoils the conversion of other lanes, and xsmaxcdp
; picks the wrong one of two zeros. LLVM is blamed for none of these.
; REQUIRES: qemu-ppc64le
; RUN: %exits 3 ubcheck %s --llc llc --triple powerpc64le-linux-gnu --mcpu pwr9 --llc-arg=-O2 > %t.out
; RUN: not grep "looked wrong" %t.out

define i1 @f(float %x) {
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 68)
  ret i1 %r
}

define <2 x i64> @g(<2 x double> %x) {
  %r = fptosi <2 x double> %x to <2 x i64>
  ret <2 x i64> %r
}

define float @h(float %x, float %y) {
  %c = fcmp ogt float %x, %y
  %r = select i1 %c, float %x, float %y
  ret float %r
}
