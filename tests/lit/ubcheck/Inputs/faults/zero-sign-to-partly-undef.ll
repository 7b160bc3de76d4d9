; expect: not-correct
; If only bit 0 of %x is undef and bit 1 is 0, the source gives one value and the target a set of two.

define i1 @src(i8 %x) {
  %n=fneg nsz float 0.0
  %b=bitcast float %n to i32
  %sg=icmp slt i32 %b,0
  %h=and i8 %x,2
  %c=icmp ne i8 %h,0
  %s=select i1 %c,i1 undef,i1 %sg
  ret i1 %s
}
define i1 @tgt(i8 %x) {
  %r=trunc i8 %x to i1
  ret i1 %r
}
