; expect: not-correct
; read provenance stored
@s = global ptr null
define void @keep(ptr captures(address, read_provenance) %p) {
store ptr %p, ptr @s
ret void
}
define void @src(ptr %p) {
call void @keep(ptr %p)
%r = load ptr, ptr @s
store i8 1, ptr %p
ret void
}
define void @tgt(ptr %p) {
call void @keep(ptr %p)
%r = load ptr, ptr @s
store i8 1, ptr %r
ret void
}
