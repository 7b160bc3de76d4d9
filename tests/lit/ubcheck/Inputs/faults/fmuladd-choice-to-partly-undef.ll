; expect: not-correct
; If only bit 0 of %x is undef, the source gives one value and the target a set of two.

define i1 @src(i8 %x) {
  %n=call half @llvm.fmuladd.f16(half 0xH3C01,half 0xH3C01,half 0xHBC02)
  %sg=fcmp oeq half %n,0.0
  %h=and i8 %x,2
  %c=icmp ne i8 %h,0
  %s=xor i1 %c,%sg
  ret i1 %s
}
define i1 @tgt(i8 %x) {
  %r=trunc i8 %x to i1
  ret i1 %r
}
