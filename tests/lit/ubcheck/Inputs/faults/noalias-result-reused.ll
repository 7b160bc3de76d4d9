; expect: not-correct
; noalias result reused
define noalias ptr @id(ptr %p) {
ret ptr %p
}
define i8 @src(ptr %p) {
%r = call ptr @id(ptr null)
store i8 1, ptr %p
store i8 2, ptr %p
%v = load i8, ptr %p
ret i8 %v
}
define i8 @tgt(ptr %p) {
%r = call ptr @id(ptr %p)
store i8 1, ptr %p
store i8 2, ptr %r
%v = load i8, ptr %p
ret i8 %v
}
