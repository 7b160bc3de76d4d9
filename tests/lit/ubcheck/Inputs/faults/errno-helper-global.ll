; expect: not-correct
; errno helper global
@g = internal global i8 0
define i8 @get() {
%v = load i8, ptr @g
ret i8 %v
}
define void @h(i1 %c) memory(errnomem: write) {
br i1 %c, label %a, label %b
a:
store i8 0, ptr @g
ret void
b:
ret void
}
define void @src() {
store i8 0, ptr @g
call void @h(i1 0)
ret void
}
define void @tgt() {
call void @h(i1 1)
ret void
}
