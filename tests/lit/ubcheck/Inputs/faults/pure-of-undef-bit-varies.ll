; expect: not-correct
; why: The callee may freeze its operand, so all uses of its one result agree and the source gives 0.
declare i8 @f(i1) memory(none) nounwind willreturn
define i8 @src() {
%r = call i8 @f(i1 undef)
%d = xor i8 %r, %r
ret i8 %d
}
define i8 @tgt() {
%a = call i8 @f(i1 0)
%b = call i8 @f(i1 1)
%d = xor i8 %a, %b
ret i8 %d
}
