@t=constant ptr @abs
declare i32 @abs(i32) noreturn
define i32 @f(){
%p=load ptr,ptr @t
%r=call i32 %p(i32 1)
ret i32 %r
}
