; expect: not-correct
; writeonly allows a read only if it is not observable outside, and this one shows what another thread, a device or a callee wrote. But the LangRef also says that a location may be read after it is written.

define i32 @src(ptr %p)  {
e:
  store atomic i32 1, ptr %p monotonic, align 4
  %v = load atomic i32, ptr %p monotonic, align 4
  ret i32 %v
}
define i32 @tgt(ptr %p) memory(argmem: write) {
e:
  store atomic i32 1, ptr %p monotonic, align 4
  %v = load atomic i32, ptr %p monotonic, align 4
  ret i32 %v
}
