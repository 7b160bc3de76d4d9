; expect: not-correct
; freeze gives a well-defined value; if @check exits for an index of 4 or more, the source returns 7
@t = constant [4 x i8] c"\07\07\07\07"
declare void @check(i64)
define i8 @src() {
%c = freeze i64 poison
call void @check(i64 %c)
%p = getelementptr i8, ptr @t, i64 %c
%v = load i8, ptr %p
ret i8 %v
}
define i8 @tgt() {
call void @check(i64 0)
ret i8 9
}
