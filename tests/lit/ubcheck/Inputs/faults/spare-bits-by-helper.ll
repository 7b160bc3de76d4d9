; expect: not-correct
; the extra bits of each store are unspecified, so the two bytes may differ
define void @h(ptr %p) {
store i1 true, ptr %p
ret void
}
define void @src(ptr %p) {
%a = alloca i8
store i1 true, ptr %a
%v = load i8, ptr %a
%f = freeze i8 %v
store i8 %f, ptr %p
%q = getelementptr i8, ptr %p, i64 1
store i8 %f, ptr %q
ret void
}
define void @tgt(ptr %p) {
call void @h(ptr %p)
%q = getelementptr i8, ptr %p, i64 1
call void @h(ptr %q)
ret void
}
