; expect: not-correct
; sret must point to a valid object of the type; the alloca has 4 bytes

define void @src(ptr %f) {
%p=alloca i32
call void %f(ptr sret(i32) %p)
ret void
}
define void @tgt(ptr %f) {
%p=alloca i32
call void %f(ptr sret([64 x i32]) %p)
ret void
}
