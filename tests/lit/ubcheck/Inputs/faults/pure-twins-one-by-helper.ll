; expect: not-correct
; The callee may freeze poison, so two calls may differ.
declare noundef i32 @f() memory(none) nounwind willreturn
define internal i32 @h() {
%a = call i32 @f()
ret i32 %a
}
define i32 @src() {
%a = call i32 @f()
%b = call i32 @h()
ret i32 0
}
define i32 @tgt() {
%a = call i32 @f()
%b = call i32 @h()
%r = xor i32 %a, %b
ret i32 %r
}
