; expect: not-correct
; declared attr address only
declare void @u() 
define void @f(ptr %p) {
call void %p()
ret void
}
@t = global ptr @u
