; expect: not-correct
; why: The callee may write through the copy of %p in the local, which is based on the argument.
declare void @f(ptr)
define i32 @src(ptr %p) memory(argmem: readwrite) {
  %b = alloca ptr
  store ptr %p, ptr %b
  store i32 1, ptr %p
  call void @f(ptr %b)
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt(ptr %p) memory(argmem: readwrite) {
  %b = alloca ptr
  store ptr %p, ptr %b
  store i32 1, ptr %p
  call void @f(ptr %b)
  ret i32 1
}
