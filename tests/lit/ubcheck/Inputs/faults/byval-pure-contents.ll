; expect: not-correct
declare i32 @h(ptr byval(i32)) memory(none) nounwind willreturn

define i32 @src(ptr %p) {
  store i32 1, ptr %p
  %v = call i32 @h(ptr byval(i32) %p)
  store i32 2, ptr %p
  ret i32 %v
}

define i32 @tgt(ptr %p) {
  store i32 2, ptr %p
  %v = call i32 @h(ptr byval(i32) %p)
  ret i32 %v
}
