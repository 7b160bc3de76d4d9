; expect: not-correct
; where copies of an odr constant differ, the byte is poison
@c = linkonce_odr constant i8 1
define i8 @src(i8 %x) {
ret i8 %x
}
define i8 @tgt(i8 %x) {
%v = load i8, ptr @c
%r = udiv i8 %x, %v
ret i8 %r
}
