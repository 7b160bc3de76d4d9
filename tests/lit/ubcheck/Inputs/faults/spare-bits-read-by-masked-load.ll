; expect: not-correct
; The source copies one byte; two i1 stores may leave different bits.

define void @src(ptr %p) {
%q = getelementptr i8, ptr %p, i64 1
store i1 true, ptr %q
store i1 true, ptr %p
%m = call <1 x i8> @llvm.masked.load.v1i8.p0(ptr %p, <1 x i1> <i1 true>, <1 x i8> zeroinitializer)
call void @llvm.masked.store.v1i8.p0(<1 x i8> %m, ptr %q, <1 x i1> <i1 true>)
ret void
}
define void @tgt(ptr %p) {
%q = getelementptr i8, ptr %p, i64 1
store i1 true, ptr %q
store i1 true, ptr %p
ret void
}
