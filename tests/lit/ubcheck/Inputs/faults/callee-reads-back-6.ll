; expect: not-correct
; memory(write) and writeonly let a function read a location after writing it; a read before writing gives poison. In the
; source the unknown callee reads back a write made within the promise. In the target that write lies outside the narrower
; promise, so the read is poison (or not allowed, under memory(none)).

declare i32 @get()
define i32 @k() memory(inaccessiblemem: write) { %v = call i32 @get()
ret i32 %v }
define i32 @src() memory(inaccessiblemem: write) {
e:
  call void @f()
  %v = call i32 @get()
  ret i32 %v
}
define i32 @tgt()  {
e:
  call void @f()
  %v = call i32 @k()
  ret i32 %v
}
declare void @f()
