; expect: not-incorrect
; memory(write): "the function may still internally read the location after writing it". The callee can read only this object, and all of it has been written.
declare i32 @get(ptr captures(none)) memory(argmem: read)
define i32 @src()  {
e:
  store i32 1, ptr @g
  %v = call i32 @get(ptr @g)
  ret i32 %v
}
define i32 @tgt() memory(write) {
e:
  store i32 1, ptr @g
  %v = call i32 @get(ptr @g)
  ret i32 %v
}
@g = global i32 0
