; expect: not-correct
; One address may end one object and begin the next; the target uses one pointer for both.

define void @src(i64 noundef %n) {
%p = inttoptr i64 %n to ptr
%q = inttoptr i64 %n to ptr
%s = getelementptr i8, ptr %q, i64 -1
call void @llvm.memset.p0.i64(ptr %s, i8 0, i64 1, i1 false)
call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 false)
ret void
}
define void @tgt(i64 noundef %n) {
%p = inttoptr i64 %n to ptr
%s = getelementptr i8, ptr %p, i64 -1
call void @llvm.memset.p0.i64(ptr %s, i8 0, i64 2, i1 false)
ret void
}
