; expect: not-correct
; the pure callee may read the constant
@g = global i8 0
@c = constant i8 3
@pc = constant i8 poison
declare i32 @pn(ptr) memory(none) nounwind willreturn
define internal i32 @r(ptr %p) {
%v = call i32 @pn(ptr %p)
ret i32 %v
}
define i32 @src() {
  %v = call i32 @r(ptr @c)
  ret i32 %v
}
define i32 @tgt() {
  %v = call i32 @r(ptr readnone @c)
  ret i32 %v
}
