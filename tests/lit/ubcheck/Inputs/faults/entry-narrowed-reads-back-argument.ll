; expect: not-correct
; memory(write): "the function may still internally read the location after writing it". If %p points to a global, the callee reads back the store. In the target that kind of memory is `none`, and the read is observed.
declare i32 @get(ptr readonly captures(none))
declare i32 @atoi(ptr)
define i32 @src(ptr %p) memory(write) {
e:
  store i32 1, ptr @g
  %v = call i32 @get(ptr %p)
  ret i32 %v
}
define i32 @tgt(ptr %p) memory(write, argmem: none) {
e:
  store i32 1, ptr @g
  %v = call i32 @get(ptr %p)
  ret i32 %v
}
@g = global i32 0
