; expect: not-correct
; why: Calling a function through a type that differs from its own passes or fetches values in other places, and is undefined.

define i32 @src(ptr noundef %f, i32 noundef %x) {
  %r = call i32 %f(i32 %x) memory(none) nounwind willreturn
  ret i32 %r
}
define i32 @tgt(ptr noundef %f, i32 noundef %x) {
  %y = bitcast i32 %x to float
  %r = call i32 %f(float %y) memory(none) nounwind willreturn
  ret i32 %r
}
