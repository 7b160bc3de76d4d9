; expect: not-incorrect
; the plain load is only made when its value is unused

define i32 @src(ptr %p,i1 noundef %c) {
%v=load atomic i32,ptr %p unordered,align 4
br i1 %c,label %a,label %b
a:

ret i32 %v
b:

ret i32 0
}
define i32 @tgt(ptr %p,i1 noundef %c) {

br i1 %c,label %a,label %b
a:
%v=load atomic i32,ptr %p unordered,align 4
ret i32 %v
b:
%w=load i32,ptr %p
ret i32 0
}
