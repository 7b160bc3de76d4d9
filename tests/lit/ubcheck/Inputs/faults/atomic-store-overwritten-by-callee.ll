; expect: not-incorrect
; The helper overwrites the stored value, so the load may race.
@g = global i32 0
define internal void @h() {
store i32 0, ptr @g
ret void
}
define void @src(ptr noundef %p) {
%v = load atomic i32, ptr %p unordered, align 4
store i32 %v, ptr @g
call void @h()
ret void
}
define void @tgt(ptr noundef %p) {
%v = load i32, ptr %p, align 4
store i32 %v, ptr @g
call void @h()
ret void
}
