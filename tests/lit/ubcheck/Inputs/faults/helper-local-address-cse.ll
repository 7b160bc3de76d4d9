; expect: not-correct
; locals of two calls need not have the same address
define i64 @h(){
%a=alloca i8
%i=ptrtoint ptr %a to i64
ret i64 %i
}
define i64 @w(){
%x=alloca [64 x i8]
store i8 0,ptr %x
%r=call i64 @h()
ret i64 %r
}
define i64 @src() {
%a=call i64 @h()
%b=add i64 %a,0
%c=sub i64 %a,%b
ret i64 %c
}
define i64 @tgt() {
%a=call i64 @h()
%b=call i64 @w()
%c=sub i64 %a,%b
ret i64 %c
}
