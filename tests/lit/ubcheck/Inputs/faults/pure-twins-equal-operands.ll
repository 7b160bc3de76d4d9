; expect: not-correct
; The callee may freeze poison, so two calls may differ.
declare noundef i32 @f(i32) memory(none) nounwind willreturn
define i32 @src(i32 noundef %x) {
%y = add i32 %x, 0
%a = call i32 @f(i32 %x)
%b = call i32 @f(i32 %y)
ret i32 0
}
define i32 @tgt(i32 noundef %x) {
%y = add i32 %x, 0
%a = call i32 @f(i32 %x)
%b = call i32 @f(i32 %y)
%r = xor i32 %a, %b
ret i32 %r
}
