; expect: not-correct
; why: The callee may reach the local through the pointer stored in the other local, and memory(...) always allows access to allocas.
declare void @f(ptr)
define i32 @src() memory(read) {
  %a = alloca i32
  %b = alloca ptr
  store ptr %a, ptr %b
  store i32 1, ptr %a
  call void @f(ptr %b)
  %v = load i32, ptr %a
  ret i32 %v
}
define i32 @tgt() memory(read) {
  %a = alloca i32
  %b = alloca ptr
  store ptr %a, ptr %b
  store i32 1, ptr %a
  call void @f(ptr %b)
  ret i32 1
}
