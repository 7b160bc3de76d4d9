; expect: not-correct
; The pure callee may read the constant through its first operand.
@c = constant i8 3
declare i32 @p2(ptr, ptr) memory(none) nounwind willreturn

define i32 @src() {
  %v = call i32 @p2(ptr @c, ptr readnone null)
  ret i32 %v
}
define i32 @tgt() {
  %v = call i32 @p2(ptr readnone @c, ptr null)
  ret i32 %v
}
