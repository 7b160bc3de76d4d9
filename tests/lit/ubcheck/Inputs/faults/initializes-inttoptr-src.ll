; expect: not-incorrect
; the load is based on %p, so the source returns poison

define i8 @src(ptr initializes((0,1)) %p) {
%i=ptrtoint ptr %p to i64
%q=inttoptr i64 %i to ptr
%v=load i8,ptr %q
store i8 0,ptr %p
ret i8 %v
}
define i8 @tgt(ptr initializes((0,1)) %p) {
%i=ptrtoint ptr %p to i64
%q=inttoptr i64 %i to ptr
%v=load i8,ptr %q
store i8 0,ptr %p
ret i8 7
}
