; expect: not-correct
; @f may call @h(false), which re-enters the norecurse @h only in the target
declare i8 @f(i8) memory(none) nounwind willreturn
define i8 @h(i1 %c) norecurse {
br i1 %c, label %a, label %b
a:
%r = call i8 @f(i8 0)
ret i8 %r
b:
ret i8 0
}
define i8 @src() {
%z = call i8 @h(i1 false)
%r = call i8 @f(i8 0)
ret i8 %r
}
define i8 @tgt() {
%r = call i8 @h(i1 true)
ret i8 %r
}
