; expect: not-correct
; The callee may freeze poison, so two calls may differ.

define i32 @src(ptr noundef %f) {
%a = call noundef i32 %f() memory(none) nounwind willreturn
%b = call noundef i32 %f() memory(none) nounwind willreturn
ret i32 0
}
define i32 @tgt(ptr noundef %f) {
%a = call noundef i32 %f() memory(none) nounwind willreturn
%b = call noundef i32 %f() memory(none) nounwind willreturn
%r = xor i32 %a, %b
ret i32 %r
}
