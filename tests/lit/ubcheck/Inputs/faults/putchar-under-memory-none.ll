; expect: not-incorrect
; memory(...): "Writing to the location is immediate undefined behavior", and putchar writes to its stream.
define void @src() memory(none) {
e:
  %r = call i32 @putchar(i32 65)
  ret void
}
define void @tgt() memory(none) {
e:
  %r = call i32 @putchar(i32 66)
  ret void
}
declare i32 @putchar(i32)
