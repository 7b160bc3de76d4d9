; expect: not-correct
; a memory(none) callee may return freeze poison, so two calls may differ
declare i8 @f(i8) memory(none) nounwind willreturn
define i8 @src(i8 noundef %x) {
%a = call noundef i8 @f(i8 %x)
%b = call noundef i8 @f(i8 %x)
ret i8 0
}
define i8 @tgt(i8 noundef %x) {
%a = call noundef i8 @f(i8 %x)
%b = call noundef i8 @f(i8 %x)
%d = sub i8 %a, %b
ret i8 %d
}
