; expect: not-correct
; The callee may call back.

define i32 @src(ptr noundef %f) {
%v = call i32 %f() memory(none) nounwind willreturn
ret i32 %v
}
define i32 @tgt(ptr noundef %f) {
%v = call i32 %f() nocallback memory(none) nounwind willreturn
ret i32 %v
}
