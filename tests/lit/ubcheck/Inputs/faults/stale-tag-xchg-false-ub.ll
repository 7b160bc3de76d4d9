; expect: not-incorrect
; The helper only reads argument memory, and writes a global.
define i8 @get8(ptr %s) {
%q = load ptr, ptr %s
%v = load i8, ptr %q
ret i8 %v
}
define void @set8(ptr %s) {
%q = load ptr, ptr %s
store i8 1, ptr %q
ret void
}
@g = global i32 0
@g2 = global i32 0

define void @src() {
  %s = alloca [2 x ptr]
  store ptr null, ptr %s
  %o = atomicrmw xchg ptr %s, ptr @g monotonic
  call void @set8(ptr %s)
  ret void
}
define void @tgt() {
  %s = alloca [2 x ptr]
  store ptr null, ptr %s
  %o = atomicrmw xchg ptr %s, ptr @g monotonic
  call void @set8(ptr %s) memory(readwrite, argmem: read)
  ret void
}
