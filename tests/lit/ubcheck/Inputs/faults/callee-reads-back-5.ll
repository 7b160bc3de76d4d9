; expect: not-correct
; memory(write) and writeonly let a function read a location after writing it; a read before writing gives poison. In the
; source the unknown callee reads back a write made within the promise. In the target that write lies outside the narrower
; promise, so the read is poison (or not allowed, under memory(none)).

declare i32 @get()
define i32 @k() { store i32 1, ptr @g
%v = call i32 @get()
ret i32 %v }
define i32 @src()  {
e:
  %v = call i32 @k() memory(write)
  ret i32 %v
}
define i32 @tgt()  {
e:
  store i32 1, ptr @g
  %v = call i32 @get() memory(write)
  ret i32 %v
}
@g = global i32 0
