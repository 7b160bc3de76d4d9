; expect: not-correct
; why: The helper promises not to capture the address but reveals it, and only the target calls it on this path.
define i64 @h(ptr captures(none) %p) {
%i = ptrtoint ptr %p to i64
ret i64 %i
}
define i64 @src(ptr %p, i1 noundef %c) {
br i1 %c, label %a, label %b
a:
%x = call i64 @h(ptr null)
ret i64 %x
b:
%y = ptrtoint ptr %p to i64
ret i64 %y
}
define i64 @tgt(ptr %p, i1 noundef %c) {
br i1 %c, label %a, label %b
a:
%x = call i64 @h(ptr null)
ret i64 %x
b:
%y = call i64 @h(ptr %p)
ret i64 %y
}
