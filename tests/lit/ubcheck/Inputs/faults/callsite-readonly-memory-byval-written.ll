; expect: not-correct
; why: A byval copy belongs to the caller, so a call that only reads may not write it.
@g = global i32 0
define internal void @h(ptr byval(i32) %p) {
store i32 1, ptr %p
ret void
}
define void @src() {
  call void @h(ptr byval(i32) @g)
  ret void
}
define void @tgt() {
  call void @h(ptr byval(i32) @g) memory(read)
  ret void
}
