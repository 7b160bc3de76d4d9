; expect: not-incorrect
; With the output mode preserve-sign, denormal outputs may be flushed to zero, so the atomicrmw fsub may store -0.0.

define float @src() "denormal-fp-math"="preserve-sign,preserve-sign" {
e:
  %a = alloca float
  store float 0x3810000000000000, ptr %a
  %o = atomicrmw fsub ptr %a, float 0x3818000000000000 monotonic
  %r = load float, ptr %a
  ret float %r
}
define float @tgt() "denormal-fp-math"="preserve-sign,preserve-sign" {
e:
  ret float -0.0
}
