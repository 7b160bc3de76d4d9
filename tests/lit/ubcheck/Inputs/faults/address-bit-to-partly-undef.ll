; expect: not-correct
; If only bit 0 of %x is undef and bit 1 is 0, the source gives one value and the target two.

define i64 @src(i64 %x) {
  %a=alloca i8
  %i=ptrtoint ptr %a to i64
  %r=and i64 %i,1
  %h=and i64 %x,2
  %c=icmp ne i64 %h,0
  %s=select i1 %c,i64 undef,i64 %r
  ret i64 %s
}
define i64 @tgt(i64 %x) {
  %r=and i64 %x,1
  ret i64 %r
}
