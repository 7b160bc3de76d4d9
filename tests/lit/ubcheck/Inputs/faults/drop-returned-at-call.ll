; expect: not-incorrect
; why: Optimization attributes can be freely dropped.
declare i8 @f(i8)
define i8 @src(i8 noundef %x) {
%r = call i8 @f(i8 returned %x)
ret i8 %r
}
define i8 @tgt(i8 noundef %x) {
%r = call i8 @f(i8  %x)
ret i8 %r
}
