; expect: not-incorrect
; The loaded value reaches nothing observable, so nothing can observe the weaker load. A racing plain load gives undef, not undefined behaviour.
@s = constant [2 x i8] c"a\00"
declare i32 @printf(ptr, ...)
define i32 @src()  {
e:
  %v = load atomic i32, ptr @g monotonic, align 4
  %a = call i32 (ptr, ...) @printf(ptr @s, i32 %v)
  ret i32 0
}
define i32 @tgt()  {
e:
  %v = load atomic i32, ptr @g unordered, align 4
  %a = call i32 (ptr, ...) @printf(ptr @s, i32 %v)
  ret i32 0
}
@g = global i32 0
