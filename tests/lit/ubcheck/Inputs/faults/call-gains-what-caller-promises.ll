; expect: correct
; A callee of a function that only reads does not write.
declare i32 @f()
define i32 @src() memory(read) {
  %r = call i32 @f()
  ret i32 %r
}
define i32 @tgt() memory(read) {
  %r = call i32 @f() memory(read)
  ret i32 %r
}
