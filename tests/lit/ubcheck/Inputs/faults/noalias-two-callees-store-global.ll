; expect: not-incorrect
; @f cannot write @g through the noalias %p
@g = global i8 0
declare void @f(ptr) memory(argmem: readwrite)
define i8 @src(ptr noalias %p) {
store i8 3, ptr @g
call void @f(ptr %p)
%b = load i8, ptr @g
ret i8 %b
}
define i8 @tgt(ptr noalias %p) {
store i8 3, ptr @g
call void @f(ptr %p)
ret i8 3
}
