; expect: not-correct
; why: Another personality function runs for the internal function's frame.
declare i32 @p1(...)
declare i32 @p2(...)
declare void @x()
define internal void @k() personality ptr @p2 {
invoke void @x() to label %n unwind label %l
n:
ret void
l:
%e = landingpad {ptr,i32} catch ptr null
ret void
}
define void @f() {
call void @k()
ret void
}
