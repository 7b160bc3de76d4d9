; expect: not-incorrect
; memory(...): "Writing to the location is immediate undefined behavior", and putchar writes to its stream.
define void @src()  {
e:
  %r = call i32 @putchar(i32 65) memory(read)
  ret void
}
define void @tgt()  {
e:
  %r = call i32 @putchar(i32 66) memory(read)
  ret void
}
declare i32 @putchar(i32)
