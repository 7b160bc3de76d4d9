; expect: not-incorrect
; Written noalias arguments do not overlap, so their addresses differ.

define i1 @src(ptr noalias noundef %a, ptr noalias noundef %b, i64 noundef %x) {
store i8 0, ptr %a
store i8 0, ptr %b
%p = getelementptr i8, ptr %a, i64 %x
%q = getelementptr i8, ptr %b, i64 %x
%c = icmp eq ptr %p, null
%d = icmp eq ptr %q, null
%r = and i1 %c, %d
ret i1 %r
}
define i1 @tgt(ptr noalias noundef %a, ptr noalias noundef %b, i64 noundef %x) {
store i8 0, ptr %a
store i8 0, ptr %b
ret i1 false
}
