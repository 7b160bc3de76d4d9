; expect: not-incorrect
; range: a value outside the range is poison, so the result or operand is poison whatever is loaded. A racing plain load gives undef, not undefined behaviour.
declare void @k(i32 range(i32 0, 0))
define i32 @src()  {
e:
  %v = load atomic i32, ptr @g monotonic, align 4
  call void @k(i32 %v)
  ret i32 0
}
define i32 @tgt()  {
e:
  %v = load i32, ptr @g, align 4
  call void @k(i32 %v)
  ret i32 0
}
@g = global i32 0
