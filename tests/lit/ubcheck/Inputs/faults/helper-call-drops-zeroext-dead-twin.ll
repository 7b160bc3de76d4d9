; expect: not-correct
; ABI attributes must match between call and function, and cannot be dropped.
define internal i8 @h(i8 zeroext %x) {
ret i8 %x
}
define i8 @src(i8 %x) {
br i1 false, label %d, label %l
d:
%u = call i8 @h(i8 %x)
ret i8 %u
l:
%v = call i8 @h(i8 zeroext %x)
ret i8 %v
}
define i8 @tgt(i8 %x) {
%v = call i8 @h(i8 %x)
ret i8 %v
}
