; expect: not-incorrect
; range: a value outside the range is poison, so the result or operand is poison whatever is loaded. A racing plain load gives undef, not undefined behaviour.

define i32 @src(i32 range(i32 0, 0) %k)  {
e:
  %v = load atomic i32, ptr @g monotonic, align 4
  %r = add i32 %v, %k
  ret i32 %r
}
define i32 @tgt(i32 range(i32 0, 0) %k)  {
e:
  %v = load i32, ptr @g, align 4
  %r = add i32 %v, %k
  ret i32 %r
}
@g = global i32 0
