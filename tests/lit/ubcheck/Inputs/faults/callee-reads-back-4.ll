; expect: not-correct
; memory(write) and writeonly let a function read a location after writing it; a read before writing gives poison. In the
; source the unknown callee reads back a write made within the promise. In the target that write lies outside the narrower
; promise, so the read is poison (or not allowed, under memory(none)).

declare i32 @get(ptr captures(none))
define i32 @k(ptr %p) { store i32 1, ptr %p
%v = call i32 @get(ptr %p)
ret i32 %v }
define i32 @src(ptr %p)  {
e:
  %v = call i32 @k(ptr writeonly %p)
  ret i32 %v
}
define i32 @tgt(ptr %p)  {
e:
  store i32 1, ptr %p
  %v = call i32 @get(ptr writeonly %p)
  ret i32 %v
}
