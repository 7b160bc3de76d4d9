; expect: not-incorrect
; memory(...): "Writing to the location is immediate undefined behavior", and putchar writes to its stream.
define i32 @src() memory(read) {
e:
  %r = call i32 @putchar(i32 65)
  ret i32 1
}
define i32 @tgt() memory(read) {
e:
  %r = call i32 @putchar(i32 65)
  ret i32 2
}
declare i32 @putchar(i32)
