; expect: not-incorrect
; The loaded value reaches nothing observable, so nothing can observe the weaker load. A racing plain load gives undef, not undefined behaviour.
declare void @die() noreturn
define i32 @src()  {
e:
  %v = load atomic i32, ptr @g monotonic, align 4
  call void @die()
  ret i32 %v
}
define i32 @tgt()  {
e:
  %v = load i32, ptr @g, align 4
  call void @die()
  ret i32 %v
}
@g = global i32 0
