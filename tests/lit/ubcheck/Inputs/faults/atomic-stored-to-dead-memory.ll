; expect: not-incorrect
; What is stored is poison on return.

define void @src(ptr %p, ptr noalias dead_on_return %q) {
%v = load atomic i32, ptr %p unordered, align 4
store i32 %v, ptr %q
ret void
}
define void @tgt(ptr %p, ptr noalias dead_on_return %q) {
%v = load i32, ptr %p, align 4
store i32 %v, ptr %q
ret void
}
