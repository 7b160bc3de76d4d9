; expect: not-correct
; The store-back loads uninitialized bytes, so it writes poison.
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

define void @src(ptr noundef %p, i32 noundef %x) {
e:
  %h = mul i32 %x, 2654435761
  %h2 = xor i32 %h, 305419896
  %h3 = mul i32 %h2, 40503
  %rare = icmp eq i32 %h3, 123456789
  br i1 %rare, label %y, label %n
y:
  call void @wb(ptr %p)
  ret void
n:
  store i32 0, ptr %p
  ret void
}
define void @tgt(ptr noundef initializes((0,4)) %p, i32 noundef %x) {
e:
  %h = mul i32 %x, 2654435761
  %h2 = xor i32 %h, 305419896
  %h3 = mul i32 %h2, 40503
  %rare = icmp eq i32 %h3, 123456789
  br i1 %rare, label %y, label %n
y:
  call void @wb(ptr %p)
  ret void
n:
  store i32 0, ptr %p
  ret void
}
