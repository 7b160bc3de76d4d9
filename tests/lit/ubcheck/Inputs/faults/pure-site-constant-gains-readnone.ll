; expect: not-correct
; the callee may read the constant
@g = global i8 0
@c = constant i8 3
@gp = global ptr null
declare i32 @ar(ptr) nounwind willreturn
define i32 @src() {
  %v = call i32 @ar(ptr @c) memory(none)
  ret i32 %v
}
define i32 @tgt() {
  %v = call i32 @ar(ptr readnone @c) memory(none)
  ret i32 %v
}
