; expect: not-correct
; why: A pointer that is loaded from an argument is not based on that argument.
define void @put(ptr %v, ptr %s) {
store ptr %v, ptr %s
ret void
}
define i8 @get(ptr %s) {
%q = load ptr, ptr %s
%v = load i8, ptr %q
ret i8 %v
}
@g = global i8 0
define i8 @src() {
%s = alloca ptr
call void @put(ptr @g, ptr %s)
%r = call i8 @get(ptr %s)
ret i8 %r
}
define i8 @tgt() {
%s = alloca ptr
call void @put(ptr @g, ptr %s)
%r = call i8 @get(ptr %s) memory(argmem: read)
ret i8 %r
}
