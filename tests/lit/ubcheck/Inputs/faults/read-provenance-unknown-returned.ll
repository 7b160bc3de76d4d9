; expect: not-correct
; read provenance unknown returned
declare ptr @id(ptr returned)
define void @src(ptr %p) {
%r = call ptr @id(ptr captures(address, read_provenance) %p)
store i8 1, ptr %p
ret void
}
define void @tgt(ptr %p) {
%r = call ptr @id(ptr captures(address, read_provenance) %p)
store i8 1, ptr %r
ret void
}
