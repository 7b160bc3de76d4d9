; expect: not-correct
; the extra bits of each element are unspecified, so the two bytes may differ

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
store [2 x i1] [i1 true, i1 true], ptr %p
ret void
}
