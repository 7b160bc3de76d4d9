; expect: not-incorrect
; why: A function without arguments accesses no argument memory.
define void @put(ptr %v) {
store ptr %v, ptr @s
ret void
}
define i8 @get() {
%q = load ptr, ptr @s
%v = load i8, ptr %q
ret i8 %v
}
@g = global i8 0
@s = global ptr null
define i8 @src() {
call void @put(ptr @g)
%r = call i8 @get()
ret i8 %r
}
define i8 @tgt() {
call void @put(ptr @g)
%r = call i8 @get() memory(read, argmem: none)
ret i8 %r
}
