; expect: not-correct
; writeonly allows a read only if it is not observable outside, and this one shows what another thread, a device or a callee wrote. But the LangRef also says that a location may be read after it is written.

define i32 @src(ptr %p)  {
e:
  store i32 1, ptr %p
  call void @f()
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @tgt(ptr writeonly %p)  {
e:
  store i32 1, ptr %p
  call void @f()
  %v = load i32, ptr %p
  ret i32 %v
}
declare void @f()
