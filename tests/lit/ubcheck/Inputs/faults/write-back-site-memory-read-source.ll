; expect: not-incorrect
; The source stores back in a call that only reads.
@g = global i32 0
@g2 = global i32 0
define void @wb(ptr writable dereferenceable(4) %c) {
ret void
}

define i8 @src() {
  call void @wb(ptr @g) memory(read)
  ret i8 0
}
define i8 @tgt() {
  ret i8 1
}
