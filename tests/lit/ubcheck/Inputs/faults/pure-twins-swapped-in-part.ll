; expect: not-correct
; a memory(none) callee may return freeze poison, so two calls may differ
@g = global i8 0
@h = global i8 0
declare i8 @f(i8) memory(none) nounwind willreturn
define i8 @src(i8 noundef %x) {
%a = call i8 @f(i8 %x)
%b = call i8 @f(i8 %x)
store i8 %a, ptr @g
store i8 %b, ptr @h
ret i8 %a
}
define i8 @tgt(i8 noundef %x) {
%a = call i8 @f(i8 %x)
%b = call i8 @f(i8 %x)
store i8 %a, ptr @g
store i8 %b, ptr @h
ret i8 %b
}
