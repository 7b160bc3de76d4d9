; expect: not-correct
; The extra bits of each store are unspecified, so the two bytes may differ.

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
e:
br label %l
l:
%i = phi i64 [0, %e], [1, %l]
%q = getelementptr i8, ptr %p, i64 %i
store i1 true, ptr %q
%c = icmp eq i64 %i, 0
br i1 %c, label %l, label %d
d:
ret void
}
