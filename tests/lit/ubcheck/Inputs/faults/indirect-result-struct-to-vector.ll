; expect: not-correct
; why: Calling a function through a type that differs from its own passes or fetches values in other places, and is undefined.

define i32 @src(ptr noundef %f, i32 noundef %x) {
  %r = call {i32,i32} %f()
  %e = extractvalue {i32,i32} %r, 1
  ret i32 %e
}
define i32 @tgt(ptr noundef %f, i32 noundef %x) {
  %r = call <2 x i32> %f()
  %e = extractelement <2 x i32> %r, i32 1
  ret i32 %e
}
