; expect: not-incorrect
; A read is defined byte by byte, and only the low byte matters. But the LangRef does not say how accesses of different sizes share a modification order.

define i8 @src(ptr %p)  {
e:
  %v = load atomic i32, ptr %p monotonic, align 4
  %t = trunc i32 %v to i8
  ret i8 %t
}
define i8 @tgt(ptr %p)  {
e:
  %t = load atomic i8, ptr %p monotonic, align 4
  ret i8 %t
}
