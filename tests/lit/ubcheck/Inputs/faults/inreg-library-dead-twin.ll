; expect: not-correct
; ABI attributes must match the declaration
declare i32 @abs(i32)
define i32 @src(i32 %x) {
br i1 true, label %a, label %b
b:
%z = call i32 @abs(i32 inreg 0)
ret i32 %z
a:
%r = call i32 @abs(i32 %x)
ret i32 %r
}
define i32 @tgt(i32 %x) {
%r = call i32 @abs(i32 inreg %x)
ret i32 %r
}
