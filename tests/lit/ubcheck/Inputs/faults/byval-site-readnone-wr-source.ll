; expect: not-incorrect
; The source breaks the attribute on its byval operand.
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

define i32 @src() {
  %r = call i32 @wr(ptr readnone byval(i32) @g)
  ret i32 %r
}
define i32 @tgt() {
  ret i32 77
}
