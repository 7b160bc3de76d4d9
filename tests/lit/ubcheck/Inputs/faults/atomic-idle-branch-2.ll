; expect: not-incorrect
; The loaded value only picks between paths that do the same, so nothing can observe the weaker load. A racing plain load
; gives undef, not UB, and `and undef, 0` is 0.

define i32 @src()  {
e:
  %v = load atomic i32, ptr @g monotonic, align 4
  switch i32 %v, label %x []
x:
  ret i32 0
}
define i32 @tgt()  {
e:
  %v = load atomic i32, ptr @g unordered, align 4
  switch i32 %v, label %x []
x:
  ret i32 0
}
@g = global i32 0
