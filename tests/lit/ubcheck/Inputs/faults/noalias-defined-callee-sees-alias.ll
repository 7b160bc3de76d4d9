; expect: not-correct
; noalias defined callee sees alias
declare void @u(ptr) memory(argmem: read) nounwind willreturn
define void @h(ptr noalias %p, ptr %q) {
call void @u(ptr %q)
store i8 1, ptr %p
ret void
}
define void @src(ptr %p) {
%a = alloca i8
call void @h(ptr %a, ptr %p)
store i8 0, ptr %p
ret void
}
define void @tgt(ptr %p) {
call void @h(ptr %p, ptr %p)
store i8 0, ptr %p
ret void
}
