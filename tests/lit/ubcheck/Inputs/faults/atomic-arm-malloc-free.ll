; expect: not-incorrect
; The loaded value only decides whether something with no observable effect and no undefined behaviour runs, so nothing can observe that the load is unordered.

define i32 @src()  {
e:
  %v = load atomic i32, ptr @g monotonic, align 4
  %c = icmp eq i32 %v, 0
  br i1 %c, label %y, label %x
y:
  %u = call ptr @malloc(i64 4)
  call void @free(ptr %u)
  br label %x
x:
  ret i32 0
}
define i32 @tgt()  {
e:
  %v = load atomic i32, ptr @g unordered, align 4
  %c = icmp eq i32 %v, 0
  br i1 %c, label %y, label %x
y:
  %u = call ptr @malloc(i64 4)
  call void @free(ptr %u)
  br label %x
x:
  ret i32 0
}
@g = global i32 0
declare ptr @malloc(i64)
declare void @free(ptr)
