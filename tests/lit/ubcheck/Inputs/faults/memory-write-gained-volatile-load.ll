; expect: not-correct
; writeonly allows a read only if it is not observable outside, and this one shows what another thread, a device or a callee wrote. But the LangRef also says that a location may be read after it is written.

define i32 @src()  {
e:
  store volatile i32 1, ptr @g
  %v = load volatile i32, ptr @g
  ret i32 %v
}
define i32 @tgt() memory(write, inaccessiblemem: readwrite) {
e:
  store volatile i32 1, ptr @g
  %v = load volatile i32, ptr @g
  ret i32 %v
}
@g = global i32 0
