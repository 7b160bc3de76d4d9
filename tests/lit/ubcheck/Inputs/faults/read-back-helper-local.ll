; expect: not-incorrect
; memory(write): "the function may still internally read the location after writing it". The callee can read only this object, and all of it has been written.
declare i32 @get(ptr captures(none)) memory(argmem: read)
define i32 @k(ptr writeonly %p) {
store i32 1, ptr %p
%v = call i32 @get(ptr %p)
ret i32 %v
}
define i32 @src()  {
e:
  %a = alloca i32
  store i32 1, ptr %a
  %v = call i32 @get(ptr %a)
  ret i32 %v
}
define i32 @tgt()  {
e:
  %a = alloca i32
  %v = call i32 @k(ptr %a)
  ret i32 %v
}
