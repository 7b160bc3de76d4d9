; expect: incorrect
; The module branches on the difference of the addresses, so they are significant in it.
@a = internal constant i8 1
@b = internal constant i8 1
define i1 @f() {
%x = ptrtoint ptr @a to i64
%y = ptrtoint ptr @b to i64
%d = sub i64 %x, %y
switch i64 %d, label %no [i64 0, label %yes]
yes:
ret i1 true
no:
ret i1 false
}
