; expect: not-correct
; p may be a constant that the pure callee reads
declare i32 @pn(ptr) memory(none) nounwind willreturn

define i32 @src(ptr %p) {
  %v = call i32 @pn(ptr %p)
  ret i32 %v
}
define i32 @tgt(ptr readnone %p) {
  %v = call i32 @pn(ptr %p)
  ret i32 %v
}
