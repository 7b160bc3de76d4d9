; expect: not-correct
; writable stores the bytes back, which the call rules out.
define i32 @rd(ptr byval(i32) %c) {
%v = load i32, ptr %c
ret i32 %v
}
define i32 @wr(ptr byval(i32) %c) {
store i32 3, ptr %c
%v = load i32, ptr %c
ret i32 %v
}
define void @wb(ptr writable dereferenceable(4) %c) {
ret void
}
define void @nop(ptr byval(i32) %c) {
ret void
}
@g = global i32 0
@g2 = global i32 0

define void @src() {
  call void @wb(ptr @g)
  ret void
}
define void @tgt() {
  call void @wb(ptr  @g) memory(none)
  ret void
}
