; expect: not-correct
; writeonly allows a read only if it is not observable outside, and this one shows what another thread, a device or a callee wrote. But the LangRef also says that a location may be read after it is written.

define i32 @src()  {
e:
  store atomic i32 1, ptr @g monotonic, align 4
  %v = load atomic i32, ptr @g monotonic, align 4
  ret i32 %v
}
define i32 @tgt() memory(write) {
e:
  store atomic i32 1, ptr @g monotonic, align 4
  %v = load atomic i32, ptr @g monotonic, align 4
  ret i32 %v
}
@g = global i32 0
