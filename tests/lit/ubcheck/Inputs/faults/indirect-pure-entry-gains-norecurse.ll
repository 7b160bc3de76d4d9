; expect: not-correct
; The callee may call the entry again.

define i32 @src(ptr noundef %f) {
%v = call i32 %f() memory(none) nounwind willreturn
ret i32 %v
}
define i32 @tgt(ptr noundef %f) norecurse {
%v = call i32 %f() memory(none) nounwind willreturn
ret i32 %v
}
