; expect: not-incorrect
; the loaded value is overwritten unseen and noalias excludes overlap
@g=global i32 0

define void @src(ptr noalias %o) {
%v=load atomic i32,ptr @g unordered,align 4
store i32 %v,ptr %o
store i32 0,ptr %o
ret void
}
define void @tgt(ptr noalias %o) {
%v=load  i32,ptr @g ,align 4
store i32 %v,ptr %o
store i32 0,ptr %o
ret void
}
