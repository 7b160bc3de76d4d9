; expect: not-incorrect
; @f writes through %p or not; %q may not see it
declare void @f(ptr) memory(argmem: write) nounwind willreturn
define i8 @src(ptr noalias %p, ptr %q) {
%a = load i8, ptr %q
call void @f(ptr %p)
%b = load i8, ptr %q
ret i8 %b
}
define i8 @tgt(ptr noalias %p, ptr %q) {
%a = load i8, ptr %q
call void @f(ptr %p)
ret i8 %a
}
