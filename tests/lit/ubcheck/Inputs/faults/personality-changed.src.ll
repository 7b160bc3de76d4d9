; expect: not-correct
; personality changed
declare i32 @p1(...)
declare i32 @p2(...)
declare void @u()
define void @f() personality ptr @p1 {
call void @u()
ret void
}
