; expect: not-correct
; the second call is one frame deeper, so its alloca lies elsewhere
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
define i1 @src() {
ret i1 true
}
define i1 @tgt() {
%a=call i64 @h()
%b=call i64 @w()
%c=icmp eq i64 %a,%b
ret i1 %c
}
