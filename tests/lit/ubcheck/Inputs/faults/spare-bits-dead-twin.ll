; expect: not-correct
; The spare bits of each store are unspecified.

define void @src(ptr noalias %p, ptr noalias %q, i1 noundef %x) {
store i1 %x, ptr %p
store i1 %x, ptr %p
call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 1, i1 false)
ret void
}
define void @tgt(ptr noalias %p, ptr noalias %q, i1 noundef %x) {
store i1 %x, ptr %p
store i1 %x, ptr %q
ret void
}
