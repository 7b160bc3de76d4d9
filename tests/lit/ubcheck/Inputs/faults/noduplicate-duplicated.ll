; expect: not-correct
; noduplicate duplicated
declare void @bar() noduplicate
define i32 @src(i1 noundef %c) {
call void @bar()
br i1 %c, label %a, label %b
a:
ret i32 1
b:
ret i32 0
}
define i32 @tgt(i1 noundef %c) {
br i1 %c, label %a, label %b
a:
call void @bar()
ret i32 1
b:
call void @bar()
ret i32 0
}
