; expect: not-correct
; the pure callee may read the constant through its argument
@g = global i8 0
@c = constant i8 3
@pc = constant i8 poison
declare i32 @pn(ptr) memory(none) nounwind willreturn

define i32 @src() {
  %v = call i32 @pn(ptr @c)
  ret i32 %v
}
define i32 @tgt() {
  %v = call i32 @pn(ptr readnone @c)
  ret i32 %v
}
