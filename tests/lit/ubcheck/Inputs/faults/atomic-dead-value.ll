; expect: not-incorrect
; the loaded value is overwritten unseen
@g=global i32 0

define void @src(ptr %p) {
%v=load atomic i32,ptr %p unordered,align 4
store i32 %v,ptr @g
store i32 0,ptr @g
ret void
}
define void @tgt(ptr %p) {
%v=load  i32,ptr %p ,align 4
store i32 %v,ptr @g
store i32 0,ptr @g
ret void
}
