; expect: not-correct
; callsite initializes moved
@flag = global i1 0
define void @h(ptr %p) {
%c = load i8, ptr @fl
%t = icmp eq i8 %c, 0
br i1 %t, label %a, label %b
a:
store i8 1, ptr %p
ret void
b:
ret void
}
@fl = global i8 0
define i8 @src(ptr noalias %p) {
store i8 1, ptr @fl
call void @h(ptr  %p)
%v = load i8, ptr %p
store i8 0, ptr @fl
call void @h(ptr initializes((0,1)) %p)
ret i8 %v
}
define i8 @tgt(ptr noalias %p) {
store i8 1, ptr @fl
call void @h(ptr initializes((0,1)) %p)
%v = load i8, ptr %p
store i8 0, ptr @fl
call void @h(ptr  %p)
ret i8 %v
}
