; expect: not-incorrect
; value is used on a path that never runs

define i32 @src(ptr %p) {
%v=load atomic i32,ptr %p unordered,align 4
br i1 false,label %a,label %b
a:
ret i32 %v
b:
ret i32 0
}
define i32 @tgt(ptr %p) {
%v=load  i32,ptr %p ,align 4
br i1 false,label %a,label %b
a:
ret i32 %v
b:
ret i32 0
}
