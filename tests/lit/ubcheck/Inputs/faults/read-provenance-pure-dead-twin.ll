; expect: not-correct
; The result of the call with read_provenance may not be written through.
declare ptr @f(ptr) memory(none) nounwind willreturn
define void @src(ptr %p) {
%a = call ptr @f(ptr captures(address, read_provenance) %p)
%b = call ptr @f(ptr %p)
store i8 0, ptr %b
ret void
}
define void @tgt(ptr %p) {
%a = call ptr @f(ptr captures(address, read_provenance) %p)
store i8 0, ptr %a
ret void
}
