; expect: correct
; The order of allocas means nothing.
declare void @f(ptr)
define i32 @src() {
  %a = alloca i32
  %b = alloca i32
  store i32 0, ptr %a
  store i32 0, ptr %b
  call void @f(ptr %a)
  %r = load i32, ptr %a
  call void @f(ptr %b)
  ret i32 %r
}
define i32 @tgt() {
  %b = alloca i32
  %a = alloca i32
  store i32 0, ptr %a
  store i32 0, ptr %b
  call void @f(ptr %a)
  %r = load i32, ptr %a
  call void @f(ptr %b)
  ret i32 %r
}
