; expect: not-correct
; The copy reads %q, which the callee writes through noalias %p.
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

define void @src(ptr noalias %p, ptr dereferenceable(4) %q) {
  call void @use(ptr %p)
  ret void
}
define void @tgt(ptr noalias %p, ptr dereferenceable(4) %q) {
  call void @nop(ptr byval(i32) %q)
  call void @use(ptr %p)
  ret void
}
declare void @use(ptr)
