; expect: not-incorrect
; range: a value outside the range is poison, so the result or operand is poison whatever is loaded. A racing plain load gives undef, not undefined behaviour.

define range(i32 5, 6) i32 @src()  {
e:
  %v = load atomic i32, ptr @g monotonic, align 4
  %c = icmp eq i32 %v, 0
  br i1 %c, label %y, label %x
y:
  ret i32 1
x:
  ret i32 2
}
define range(i32 5, 6) i32 @tgt()  {
e:
  %v = load atomic i32, ptr @g unordered, align 4
  %c = icmp eq i32 %v, 0
  br i1 %c, label %y, label %x
y:
  ret i32 1
x:
  ret i32 2
}
@g = global i32 0
