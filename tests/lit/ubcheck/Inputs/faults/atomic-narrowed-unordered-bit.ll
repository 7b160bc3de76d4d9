; expect: not-incorrect
; The memory model defines a read byte by byte, and unordered adds no more. The low byte may see the same writes in both loads, and no other byte is used.

define i1 @src()  {
e:
  %v = load atomic i32, ptr @g unordered, align 4
  %t = trunc i32 %v to i1
  ret i1 %t
}
define i1 @tgt()  {
e:
  %v = load atomic i8, ptr @g unordered, align 4
  %t = trunc i8 %v to i1
  ret i1 %t
}
@g = global i32 0
