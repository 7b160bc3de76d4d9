; expect: not-correct
; Calling a pointer lets its address decide what happens.

define i8 @src(ptr noundef %p) {
%r = call i8 %p()
ret i8 %r
}
define i8 @tgt(ptr noundef captures(provenance) %p) {
%r = call i8 %p()
ret i8 %r
}
