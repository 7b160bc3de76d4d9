; expect: not-correct
; the callee may read the constant
@g = global i8 0
@c = constant i8 3
@gp = global ptr null

define i32 @src(ptr %f) {
  %v = call i32 %f(ptr @c) memory(none) nounwind willreturn
  ret i32 %v
}
define i32 @tgt(ptr %f) {
  %v = call i32 %f(ptr readnone @c) memory(none) nounwind willreturn
  ret i32 %v
}
