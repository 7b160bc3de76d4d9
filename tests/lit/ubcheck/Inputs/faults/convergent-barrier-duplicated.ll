; expect: not-correct
; convergent barrier duplicated
declare void @bar() convergent
define i32 @src(i1 noundef %c) convergent {
call void @bar()
br i1 %c, label %a, label %b
a:
ret i32 1
b:
ret i32 0
}
define i32 @tgt(i1 noundef %c) convergent {
br i1 %c, label %a, label %b
a:
call void @bar()
ret i32 1
b:
call void @bar()
ret i32 0
}
