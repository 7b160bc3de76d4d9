; expect: not-incorrect
; noreturn: "This produces undefined behavior at runtime if the function ever does dynamically return."
define i32 @src()  {
e:
  %p = call ptr @malloc(i64 4) noreturn nounwind
  ret i32 1
}
define i32 @tgt()  {
e:
  %p = call ptr @malloc(i64 4) noreturn nounwind
  ret i32 2
}
declare ptr @malloc(i64)
