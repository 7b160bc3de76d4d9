; expect: not-correct
; where copies of an odr constant differ, the byte is poison
@c = linkonce_odr constant i8 1
define i8 @src() {
ret i8 1
}
define i8 @tgt() {
%v = load i8, ptr @c
ret i8 %v
}
