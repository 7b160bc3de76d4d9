; qemu's xststdcsp matches a subnormal, whatever it is asked for. LLVM is not blamed for that.
; REQUIRES: qemu-ppc64le
; RUN: %exits 3 ubcheck %s --llc llc --triple powerpc64le-linux-gnu --mcpu pwr9 --llc-arg=-O2

define i1 @f(float %x) {
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 68)
  ret i1 %r
}
