; expect: correct
; The load comes before any store, so it gives poison.
define i32 @src(ptr writable dereferenceable(4) initializes((0, 4)) %p) {
  %r = load i32, ptr %p
  store i32 0, ptr %p
  ret i32 %r
}
define i32 @tgt(ptr writable dereferenceable(4) initializes((0, 4)) %p) {
  store i32 0, ptr %p
  ret i32 7
}
