; expect: not-correct
; memory(write) and writeonly let a function read a location after writing it; a read before writing gives poison. In the
; source the unknown callee reads back a write made within the promise. In the target that write lies outside the narrower
; promise, so the read is poison (or not allowed, under memory(none)).

declare i32 @atoi(ptr)
define i32 @k(ptr writeonly %p) { %v = call i32 @atoi(ptr %p)
ret i32 %v }
define i32 @src(ptr writeonly %p)  {
e:
  store i16 49, ptr %p
  %v = call i32 @atoi(ptr %p)
  ret i32 %v
}
define i32 @tgt(ptr writeonly %p)  {
e:
  store i16 49, ptr %p
  %v = call i32 @k(ptr %p)
  ret i32 %v
}
