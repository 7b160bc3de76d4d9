; expect: not-incorrect
; The memory model defines a read byte by byte, and unordered adds no more. The low byte may see the same writes in both loads, and no other byte is used.

define i8 @src(ptr %p)  {
e:
  %v = load atomic i32, ptr %p unordered, align 4
  %t = trunc i32 %v to i8
  ret i8 %t
}
define i8 @tgt(ptr %p)  {
e:
  %t = load atomic i8, ptr %p unordered, align 4
  ret i8 %t
}
