; expect: not-incorrect
; the atomic load is kept wherever its value is used; on the other path a plain load that races only gives undef, which is dropped

define i32 @src(ptr %p,i1 noundef %c) {
%v=load atomic i32,ptr %p unordered,align 4
br i1 %c,label %a,label %b
a:

ret i32 %v
b:
ret i32 0
}
define i32 @tgt(ptr %p,i1 noundef %c) {
%w=load i32,ptr %p
br i1 %c,label %a,label %b
a:
%v=load atomic i32,ptr %p unordered,align 4
ret i32 %v
b:
ret i32 0
}
