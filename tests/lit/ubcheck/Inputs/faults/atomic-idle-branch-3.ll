; expect: not-incorrect
; The loaded value only picks between paths that do the same, so nothing can observe the weaker load. A racing plain load
; gives undef, not UB, and `and undef, 0` is 0.

define i32 @src()  {
e:
  %v = load atomic i32, ptr @g unordered, align 4
  %c = icmp eq i32 %v, 0
  br i1 %c, label %y, label %x
y:
  br label %x
x:
  %r = phi i32 [0, %y], [0, %e]
  ret i32 %r
}
define i32 @tgt()  {
e:
  %v = load i32, ptr @g, align 4
  %r = and i32 %v, 0
  ret i32 %r
}
@g = global i32 0
