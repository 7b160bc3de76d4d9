; expect: not-correct
; The callee may recurse.

define i32 @src(ptr noundef %f) {
%v = call i32 %f() memory(none) nounwind willreturn
ret i32 %v
}
define i32 @tgt(ptr noundef %f) {
%v = call i32 %f() norecurse memory(none) nounwind willreturn
ret i32 %v
}
