; expect: not-correct
; allocas of two calls need not share an address
define i64 @h(){
%a=alloca i8
%i=ptrtoint ptr %a to i64
ret i64 %i
}
define i1 @src() {
ret i1 true
}
define i1 @tgt() {
%a=call i64 @h()
%b=call i64 @h()
%c=icmp eq i64 %a,%b
ret i1 %c
}
