; expect: not-incorrect
; The loaded value reaches nothing observable, so nothing can observe the weaker load. A racing plain load gives undef, not undefined behaviour.

define i32 @src()  {
e:
  %v = load atomic i32, ptr @g monotonic, align 4
  %z = zext i32 %v to i64
  %a = call ptr @malloc(i64 %z)
  call void @free(ptr %a)
  ret i32 0
}
define i32 @tgt()  {
e:
  %v = load atomic i32, ptr @g unordered, align 4
  %z = zext i32 %v to i64
  %a = call ptr @malloc(i64 %z)
  call void @free(ptr %a)
  ret i32 0
}
@g = global i32 0
declare ptr @malloc(i64)
declare void @free(ptr)
